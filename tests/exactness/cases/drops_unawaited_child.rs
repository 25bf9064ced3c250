//! A call runs nothing until awaited, and dropping it unawaited drops only its arguments.

use coro_probe::*;

#[coro]
async fn child(first: DropTracer, _second: DropTracer) -> usize {
    note("child started");
    later(first).await.get_name_length()
}

#[coro]
async fn parent(both: bool) -> usize {
    let a = child(DropTracer::new("a1"), DropTracer::new("a2"));
    let b = child(DropTracer::new("b1"), DropTracer::new("b2"));
    drop(child(DropTracer::new("c1"), DropTracer::new("c2")));
    pause().await;
    let length = b.await;
    if both { length + a.await } else { length }
}

pub fn run() {
    drive(|| parent(true));
    drive(|| parent(false));
}
