//! The body declares a function named `allocator`.

use coro_probe::*;

#[coro]
async fn print_allocator() {
    fn allocator() -> &'static str {
        "system"
    }
    pause().await;
    note(allocator());
}

pub fn run() {
    drive(print_allocator);
}
