//! E0499: two unfinished calls hold mutable borrows of the same local.

use coro_probe::*;

#[coro_runtime::coro]
async fn grow(list: &mut Vec<u32>) {
    list.push(later(1).await);
}

#[coro_runtime::coro]
async fn subject() -> Vec<u32> {
    let mut list = Vec::new();
    let first = grow(&mut list);
    pause().await;
    grow(&mut list).await;
    first.await;
    list
}

fn main() {
    drive(subject);
}
