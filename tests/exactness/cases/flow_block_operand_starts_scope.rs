//! A closure body starts with a `match` that is a left operand, and has a temporary.

use coro_probe::*;

#[coro]
async fn add_lengths() -> usize {
    pause().await;
    let get_length = |text: &str| match text { "" => 1, _ => 2 } - text.trim().len();
    get_length("a")
}

pub fn run() {
    drive(add_lengths);
}
