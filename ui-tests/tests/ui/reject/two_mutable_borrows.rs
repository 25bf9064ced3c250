//! E0499: two mutable borrows of a local, taken in different states, are live together.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> Vec<u32> {
    let mut list = vec![1];
    let first = &mut list[0];
    pause().await;
    let all = &mut list;
    all.extend(0..1000);
    pause().await;
    *first = 2;
    list
}

fn main() {
    drive(subject);
}
