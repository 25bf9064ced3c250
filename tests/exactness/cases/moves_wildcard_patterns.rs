//! `_` and `..` leave parts of a local where they are, to be dropped with it.

use coro_probe::*;

#[coro]
async fn pick_parts() -> usize {
    let whole = DropTracer::new("whole");
    let triple = (DropTracer::new("t0"), DropTracer::new("t1"), DropTracer::new("t2"));
    let array = ["a0", "a1", "a2"].map(DropTracer::new);
    pause().await;
    let _ = whole;
    let (_, middle, _) = triple;
    let [first, ..] = array;
    pause().await;
    let (.., last) = triple;
    let [_, _, ref end] = array;
    drop(middle);
    pause().await;
    whole.get_name_length() + first.get_name_length() + last.get_name_length() + end.get_name_length()
}

pub fn run() {
    drive(pick_parts);
}
