//! A `for` over an adapted range uses `continue` and returns early from the middle.

use coro_probe::*;

#[coro]
async fn first_multiple(of: usize) -> Option<(usize, usize)> {
    for (index, n) in (10..20).step_by(3).enumerate() {
        if index == 1 {
            continue;
        }
        if later(n % of).await == 0 {
            return Some((index, n));
        }
        note(n);
    }
    pause().await;
    None
}

pub fn run() {
    drive(|| first_multiple(4));
    drive(|| first_multiple(7));
}
