//! The type of a closure parameter comes from an earlier argument of a method of a saved local.

use coro_probe::*;

#[coro]
async fn collect_items(items: Vec<u32>) -> Vec<u32> {
    let iterator = items.into_iter();
    pause().await;
    iterator.fold(Vec::new(), |mut collected, item| {
        collected.push(item);
        collected
    })
}

pub fn run() {
    drive(|| collect_items(vec![1, 2]));
}
