//! E0133: a raw pointer is dereferenced after a suspension with no `unsafe` block.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> u32 {
    let pointer = std::ptr::null::<u32>();
    pause().await;
    *pointer
}

fn main() {
    drive(subject);
}
