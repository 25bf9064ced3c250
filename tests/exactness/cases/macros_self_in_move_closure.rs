//! A `move` closure formats a `Copy` receiver.

use coro_probe::*;

#[derive(Clone, Copy, Debug)]
struct Point(u32);

impl Point {
    #[coro]
    async fn describe(&self, extra: u32) -> String {
        pause().await;
        let describe = move || format!("{self:?} {} {extra}", self.0 + 1) + &self.0.to_string();
        pause().await;
        describe()
    }
}

pub fn run() {
    drive(|| Point(1).describe(2));
}
