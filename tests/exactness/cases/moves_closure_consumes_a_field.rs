//! A closure or a block without `move` takes the fields that it uses by value, and borrows the others.

use coro_probe::fixtures::*;

#[coro]
async fn fields(record: Record, other: Item, called: bool) -> usize {
    let take = || (record.n, record.pair.1, other);
    pause().await;
    if called {
        take();
    }
    let sum = async { later(record.a).await.read_value() }.await;
    Some(sum).map(|n| Value::consume_value(record.pair.0) + n).unwrap()
}

#[coro]
async fn operands(left: Item, right: Item, count: Count) -> usize {
    let (add, copy) = (|| left + right, || Value::consume_value(count));
    pause().await;
    let inner = async { add().read_value() };
    let outer = async { inner.await };
    outer.await + copy() + copy()
}

pub fn run() {
    explore_paths(|| Box::pin(fields(make(), make(), make())));
    explore_paths(|| Box::pin(operands(make(), make(), make())));
}
