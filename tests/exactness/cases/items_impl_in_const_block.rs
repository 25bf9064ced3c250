//! An inline `const` block contains an `impl`.

use coro_probe::*;

struct Limits;

#[coro]
async fn print_limit() {
    pause().await;
    note(const { impl Limits { const LIMIT: u32 = 7; } Limits::LIMIT });
}

pub fn run() {
    drive(|| print_limit());
}
