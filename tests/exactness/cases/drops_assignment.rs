//! Assignment drops the old value after the awaited new one has arrived.

use coro_probe::*;

#[coro]
async fn replace() -> Option<DropTracer> {
    let mut slot = DropTracer::new("first");
    slot.show();
    slot = later(DropTracer::new("second")).await;
    slot = later(slot.child("third")).await;
    let mut holder = (Some(slot), DropTracer::new("field"));
    holder.1 = later(DropTracer::new("new field")).await;
    let target = &mut holder.0;
    *target = later(None).await;
    holder.0 = Some(holder.1.child("last"));
    holder.0
}

pub fn run() {
    drive(replace);
}
