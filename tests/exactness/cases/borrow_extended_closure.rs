//! A borrowed closure that captures a saved local.

use coro_probe::*;

#[coro]
async fn run_closures(mut total: usize) -> usize {
    pause().await;
    let add = &mut |step: usize| total += step;
    add(1);
    add(2);
    total
}

pub fn run() {
    drive(|| run_closures(1));
}
