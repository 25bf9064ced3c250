//! A `match` on an awaited value picks arms by guard, range and binding, and suspends in them.

use coro_probe::*;

#[coro]
async fn route(input: Option<u32>, limit: u32) -> u32 {
    match later(input).await {
        Some(n) if n > limit => {
            pause().await;
            n - limit
        }
        Some(n @ (1..=3 | 7)) => later(n * 100).await + n,
        Some(n) => n,
        None => {
            note("empty");
            later(limit).await
        }
    }
}

pub fn run() {
    for input in [Some(50), Some(7), Some(5), None] {
        drive(|| route(input, 10));
    }
}
