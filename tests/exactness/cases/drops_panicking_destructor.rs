//! When one local's destructor panics, at the end or on cancellation, the others are still dropped.

use coro_probe::*;

#[coro]
async fn hold_panicking_local(_parameter: DropTracer) -> u32 {
    let _before = DropTracer::new("before");
    pause().await;
    let _panic_on_drop = PanicOnDrop;
    let _after = DropTracer::new("after");
    later(1).await
}

pub fn run() {
    drive(|| hold_panicking_local(DropTracer::new("parameter")));
}
