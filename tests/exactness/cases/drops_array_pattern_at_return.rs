//! An array that a pattern may move from drops its elements in rustc's order at a `return`.

use coro_probe::*;

#[coro]
async fn take_middle(moves: bool, returns: bool) {
    let items = [DropTracer::new("a"), DropTracer::new("b"), DropTracer::new("c")];
    pause().await;
    if moves {
        let [_, middle, _] = items;
        middle.consume();
    }
    if returns {
        return;
    }
    pause().await;
}

#[coro]
async fn take_first(returns: bool) {
    let items = [DropTracer::new("a"), DropTracer::new("b"), DropTracer::new("c")];
    pause().await;
    if returns {
        return;
    }
    let [first, ..] = items;
    first.consume();
}

#[coro]
async fn take_middle_or_panic(returns: bool) {
    let items = [DropTracer::new("a"), DropTracer::new("b"), DropTracer::new("c")];
    pause().await;
    if returns {
        panic!("failed");
    }
    let [_, middle, _] = items;
    middle.consume();
}

pub fn run() {
    drive(|| take_middle(false, true));
    drive(|| take_first(true));
    drive(|| take_middle_or_panic(true));
}
