//! A constructor is promoted although its argument, a block with a constant tail, names a local.

use coro_probe::*;

struct Limit(u64);

impl Limit {
    fn get_value(&self) -> &u64 {
        &self.0
    }
}

#[coro]
async fn print_limit(count: u32) {
    let limit = Limit({
        note(count);
        10
    })
    .get_value();
    pause().await;
    note(limit);
}

pub fn run() {
    drive(|| print_limit(2));
}
