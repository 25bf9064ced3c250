//! `iter` and `iter_mut` borrow a local vector for a whole suspending loop.

use coro_probe::*;

#[coro]
async fn tag_all() -> usize {
    let mut items = vec![DropTracer::new("a"), DropTracer::new("bb")];
    for (i, item) in items.iter_mut().enumerate() {
        item.push(later(i).await);
    }
    let mut total = 0;
    for item in items.iter().rev() {
        pause().await;
        total += item.get_name_length();
    }
    items.push(DropTracer::new("c"));
    later(total).await + items.len()
}

pub fn run() {
    drive(tag_all);
}
