//! `format_args!` is the argument of an awaited call.

use coro_probe::*;

async fn write_line(line: std::fmt::Arguments<'_>) {
    pause().await;
    note(line);
}
#[coro]
async fn log_count(count: u32) {
    write_line(format_args!("count {count}")).await;
}
pub fn run() {
    drive(|| log_count(1));
}
