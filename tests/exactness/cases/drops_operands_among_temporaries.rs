//! In a tail expression, a panic drops a later operand's temporaries before the earlier operands.

use coro_probe::*;

fn fail(_: usize) -> usize {
    panic!("too late")
}

#[coro]
async fn tail() -> (DropTracer, usize) {
    (DropTracer::new("operand"), fail(later(DropTracer::new("temporary").get_name_length()).await))
}

pub fn run() {
    drive(tail);
}
