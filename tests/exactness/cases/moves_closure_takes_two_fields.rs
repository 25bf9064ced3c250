//! A closure drops two fields in an order that only their struct knows.

use coro_probe::fixtures::*;

#[coro]
async fn both(record: Record) {
    let _never_called = || (record.pair, record.a);
    pause().await;
}

pub fn run() {
    explore_paths(|| Box::pin(both(make())));
}
