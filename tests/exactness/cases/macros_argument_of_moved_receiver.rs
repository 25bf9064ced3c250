//! A macro names a saved local among the arguments of a method whose receiver was awaited.

use coro_probe::*;

#[coro]
async fn f() -> DropTracer {
    let n = seen("n", 1);
    pause().await;
    later(DropTracer::new("receiver")).await.with(format!("{n:?}{:?}", n).len())
}

pub fn run() {
    drive(f);
}
