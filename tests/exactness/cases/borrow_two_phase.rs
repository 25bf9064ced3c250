//! A receiver's mutable borrow starts after its awaited arguments, and fields borrow apart.

use coro_probe::*;

#[coro]
async fn overlap() -> (Vec<usize>, Vec<usize>) {
    let mut list = vec![7];
    list.push(later(list.len()).await);
    list.insert(later(list.len() - 1).await, list[0]);
    let mut both = (list, Vec::new());
    let left = &mut both.0;
    let mut record = |n| both.1.push(n);
    pause().await;
    record(left.len());
    left.push(later(left[2]).await);
    record(left.len());
    both
}

pub fn run() {
    drive(overlap);
}
