//! A `loop` that suspends on every turn ends by `break` with a value.

use coro_probe::*;

#[coro]
async fn collatz(mut n: u32) -> (u32, u32) {
    let mut steps = 0;
    let last = loop {
        let next = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        if later(next).await == 1 {
            break n;
        }
        n = next;
        steps += 1;
    };
    pause().await;
    (last, steps)
}

pub fn run() {
    drive(|| collatz(5));
    drive(|| collatz(2));
}
