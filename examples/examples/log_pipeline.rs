//! `impl Iterator`, `impl Stream` and `impl Future` as return types: parse a log, batch its errors, and upload them.

use coro_runtime::{block_on, coro, sleep};
use futures::{Stream, StreamExt};
use std::pin::pin;
use std::time::Duration;

/// The loop borrows `log` across each yield, which a `gen` block cannot do.
#[coro]
fn find_errors(log: String) -> impl Iterator<Item = String> {
    for line in log.lines() {
        if let Some(message) = line.strip_prefix("ERROR ") {
            co_yield!(message.to_owned());
        }
    }
}

#[coro]
fn make_batches<T>(items: impl Iterator<Item = T>, batch_size: usize) -> impl Stream<Item = Vec<T>> {
    let mut items = items.peekable();
    while items.peek().is_some() {
        sleep(Duration::from_millis(1)).await;
        co_yield!(items.by_ref().take(batch_size).collect());
    }
}

/// Returns the number of messages in each upload.
#[coro]
fn upload_batches(mut batches: impl Stream<Item = Vec<String>> + Unpin) -> impl Future<Output = Vec<usize>> {
    let mut sizes = Vec::new();
    while let Some(batch) = batches.next().await {
        println!("uploading {batch:?}");
        sizes.push(batch.len());
    }
    sizes
}

pub(crate) fn main() {
    let log = String::from("INFO start\nERROR disk full\nERROR timeout\nINFO retry\nERROR timeout");
    let batches = pin!(make_batches(find_errors(log), 2));
    assert_eq!(block_on(upload_batches(batches)), [2, 1]);
}
