//! A closure formats a saved local and assigns to it in one statement.

use coro_probe::*;

#[coro]
async fn grow() -> usize {
    let mut total = 1_usize;
    pause().await;
    (0..3).for_each(|_| total += format!("{total}").len());
    total
}

pub fn run() {
    drive(grow);
}
