//! A borrowed array of constant macros is promoted, and outlives its statement.

use coro_probe::*;

#[coro]
async fn sum_lengths(is_verbose: bool) -> usize {
    let mut flags: &[&str] = &[];
    if is_verbose {
        flags = &["-v", concat!("--level=", 2)];
    }
    pause().await;
    flags.iter().map(|flag| flag.len()).sum()
}

pub fn run() {
    drive(|| sum_lengths(true));
}
