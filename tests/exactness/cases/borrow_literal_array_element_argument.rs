//! An awaited child borrows an element of a temporary literal array.

use coro_probe::*;

#[coro]
async fn select_delay(index: usize) -> u64 {
    *later(&[10_u64, 20, 30][index]).await
}

pub fn run() {
    drive(|| select_delay(1));
}
