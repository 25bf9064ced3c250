//! A borrowed `match` with one arm is promoted although the arm assigns to a saved local.

use coro_probe::*;

#[coro]
async fn print_limit(mut count: u32) {
    let pair: &((), u64);
    pair = &match () { () => (count = 2, 7) };
    pause().await;
    note(pair.1);
}

pub fn run() {
    drive(|| print_limit(1));
}
