//! A format string has `}` as its fill character, before a captured width.

use coro_probe::*;

#[coro]
async fn print_padded(width: usize) {
    pause().await;
    note(format!("{:}>width$}", 1));
}

pub fn run() {
    drive(|| print_padded(4));
}
