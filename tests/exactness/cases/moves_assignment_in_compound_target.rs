//! The left operand of `+=` assigns a field that the right one has moved.

use coro_probe::*;

fn consume(value: DropTracer) -> usize {
    value.consume()
}
#[coro]
async fn subject() -> usize {
    let mut pair = (DropTracer::new("old"), 0);
    let mut totals = [0usize];
    pause().await;
    totals[{
        pair.0 = DropTracer::new("a replacement with a much longer name");
        0usize
    }] += consume(pair.0);
    totals[0]
}
pub fn run() {
    drive(subject);
}
