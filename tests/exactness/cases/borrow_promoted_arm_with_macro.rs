//! A borrowed `match` is promoted although its arm has a macro that names a saved local.

use coro_probe::*;

#[coro]
async fn print_limit(count: u32) {
    let pair: &(u64, u64);
    pair = &match () { () => (match format!("{count}") { _ => 1 }, 7) };
    pause().await;
    note(pair.1);
}

pub fn run() {
    drive(|| print_limit(1));
}
