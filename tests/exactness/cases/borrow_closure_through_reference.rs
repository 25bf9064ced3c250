//! A closure captures what a reference points to, not the local that holds the reference.

use coro_probe::*;

#[coro]
async fn measure(first: &str, second: &str) -> (usize, usize) {
    let mut text = first;
    pause().await;
    let length = || text.len();
    text = second;
    pause().await;
    (length(), text.len())
}

pub fn run() {
    drive(|| measure("four", "eleven long"));
}
