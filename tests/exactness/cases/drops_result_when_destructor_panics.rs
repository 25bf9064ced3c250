//! When a parameter's destructor panics, the result fares as it does in an `async fn`.

use coro_probe::*;

#[coro]
async fn f(_panic_on_drop: PanicOnDrop) -> DropTracer {
    later(DropTracer::new("result")).await
}

pub fn run() {
    drive(|| f(PanicOnDrop));
}
