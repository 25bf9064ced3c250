//! A wildcard, a comparison and a call of a closure use a local without moving it.

use coro_probe::*;

#[coro]
async fn untouched() -> bool {
    let item = DropTracer::new("item");
    let duplicate = DropTracer::new("item");
    let held = DropTracer::new("held");
    let show = move || held.show();
    pause().await;
    let _ = item;
    _ = duplicate;
    let equal = item == duplicate;
    show();
    pause().await;
    equal
}

pub fn run() {
    drive(untouched);
}
