//! A borrowed element of a literal array is not promoted if its index is not constant.

use coro_probe::*;

#[coro]
async fn select_delay(text: &str) -> u64 {
    let delay = &[10_u64, 20, 30][text.trim().len()];
    pause().await;
    *delay
}

pub fn run() {
    drive(|| select_delay(" a "));
}
