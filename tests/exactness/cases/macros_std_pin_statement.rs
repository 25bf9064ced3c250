//! Std's `pin!(x);` as a statement drops `x` at its end.

use coro_probe::*;

use std::pin::pin;

#[coro]
async fn discard_pinned() {
    let item = DropTracer::new("item");
    pin!(item);
    pause().await;
    note("end");
}

pub fn run() {
    drive(discard_pinned);
}
