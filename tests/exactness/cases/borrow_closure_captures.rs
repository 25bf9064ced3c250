//! Closures capture locals by shared and by mutable reference and are called after suspensions.

use coro_probe::*;

#[coro]
async fn tally() -> (u32, Vec<u32>) {
    let scale = later(3).await;
    let mut total = 0;
    let mut history = Vec::new();
    let scaled = |n: u32| n * scale;
    let mut add = |n| {
        total += scaled(n);
        history.push(total);
    };
    add(1);
    pause().await;
    add(later(2).await);
    total += scaled(later(10).await);
    (total, history)
}

pub fn run() {
    drive(tally);
}
