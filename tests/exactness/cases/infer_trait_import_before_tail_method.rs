//! A trait that a block imports provides the method that its tail calls on a saved local.

use coro_probe::*;

#[coro]
async fn format_count(mut text: String) -> String {
    pause().await;
    let result = {
        use std::fmt::Write;
        write!(text, "{}", 1)
    };
    result.unwrap();
    text
}

pub fn run() {
    drive(|| format_count(String::new()));
}
