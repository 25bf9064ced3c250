//! One field is moved out while its sibling is borrowed and changed through the borrow.

use coro_probe::*;
use std::cell::Cell;

#[coro]
async fn split() {
    let pair = (DropTracer::new("left"), Cell::new(Some(DropTracer::new("right"))));
    let right = &pair.1;
    pause().await;
    drop(pair.0);
    right.set(Some(DropTracer::new("other")));
    pause().await;
}

pub fn run() {
    drive(split);
}
