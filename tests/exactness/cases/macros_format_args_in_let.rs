//! A `let` holds `format_args!` across a suspension.

use coro_probe::*;

#[coro]
async fn format_later(count: u32) -> String {
    let message = format_args!("count {count}");
    pause().await;
    message.to_string()
}
pub fn run() {
    drive(|| format_later(1));
}
