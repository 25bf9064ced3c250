//! The states are inside an `unsafe` block, which must not cover what a macro expands to.

use coro_runtime::{coro, yield_now};

macro_rules! read {
    ($pointer:expr) => {
        std::ptr::read($pointer)
    };
}

#[coro]
async fn peek(pointer: *const u8) -> u8 {
    yield_now().await;
    read!(pointer)
}

fn main() {}
