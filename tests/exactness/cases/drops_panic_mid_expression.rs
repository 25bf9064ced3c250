//! A panic between awaits unwinds half-built operands, temporaries, locals and the waiting parent.

use coro_probe::*;

fn check(n: usize) -> usize {
    assert!(n < 3, "too heavy");
    n
}

#[coro]
async fn inner(load: DropTracer) -> (DropTracer, DropTracer, usize) {
    let local = DropTracer::new("local");
    let _other = DropTracer::new("other");
    (
        DropTracer::new("operand"),
        later(local).await,
        check(load.child("temporary").get_name_length()) + later(1).await,
    )
}

#[coro]
async fn outer() -> usize {
    let _parent = DropTracer::new("parent");
    inner(DropTracer::new("load")).await.2
}

pub fn run() {
    drive(outer);
}
