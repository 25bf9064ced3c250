//! A `while` condition suspends each time it is tested, also after `continue`.

use coro_probe::*;

#[coro]
async fn countdown(mut left: u32) -> u32 {
    let mut total = 0;
    while later(seen("condition", left)).await > 0 {
        left -= 1;
        if left == 1 {
            continue;
        }
        total += later(left).await;
    }
    total
}

pub fn run() {
    drive(|| countdown(3));
    drive(|| countdown(0));
}
