//! A pattern in a `move` closure leaves a part of the field that it matches.

use coro_probe::fixtures::*;

#[coro]
async fn part(record: Record) {
    let take = move || {
        let (_taken, _) = record.pair;
    };
    pause().await;
    take();
}

pub fn run() {
    explore_paths(|| Box::pin(part(make())));
}
