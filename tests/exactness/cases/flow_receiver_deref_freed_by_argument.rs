//! A number behind an `Arc` is copied as a receiver before an argument frees the `Arc`.

use coro_probe::*;

use std::sync::Arc;

async fn release_base(base: Arc<u64>) -> u64 {
    drop(base);
    drop(Arc::new(1000_u64));
    later(2).await
}

#[coro]
async fn add_to_base() -> u64 {
    let base = Arc::new(3_u64);
    base.wrapping_add(release_base(base).await)
}

pub fn run() {
    drive(add_to_base);
}
