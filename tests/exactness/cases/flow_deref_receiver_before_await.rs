//! A receiver's `Deref` runs before an argument that suspends, and so reads the old value.

use coro_probe::*;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

static CLOCK: AtomicU64 = AtomicU64::new(0);

async fn advance_clock() -> u64 {
    pause().await;
    CLOCK.fetch_add(10, Ordering::Relaxed) + 10
}

#[coro]
async fn measure_elapsed() -> u64 {
    let start = LazyLock::new(|| CLOCK.load(Ordering::Relaxed));
    start.abs_diff(advance_clock().await)
}

pub fn run() {
    drive(measure_elapsed);
}
