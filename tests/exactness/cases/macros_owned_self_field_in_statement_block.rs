//! A macro reads the current value of a field of `mut self` in a loop that suspends.

use coro_probe::*;

struct Counter {
    count: u32,
}

impl Counter {
    #[coro]
    async fn count_down(mut self) {
        for step in (1..3).rev() {
            self.count += step;
            println!("count {}", self.count);
            pause().await;
        }
    }
}

pub fn run() {
    drive(|| Counter { count: 0 }.count_down());
}
