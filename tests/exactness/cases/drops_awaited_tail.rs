//! A cancelled tail expression drops the awaited future before the locals, in every edition.

use coro_probe::*;

#[coro]
async fn f() -> DropTracer {
    let _local = DropTracer::new("local");
    later(DropTracer::new("awaited")).await
}

pub fn run() {
    drive(f);
}
