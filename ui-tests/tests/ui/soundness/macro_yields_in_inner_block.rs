//! The inner block's poller would swallow the step by which the frame must suspend.

use coro_runtime::{AsyncGenerator, coro};

macro_rules! in_a_block {
    ($value:expr) => {
        async { $value }.await
    };
}

#[coro]
fn numbers() -> AsyncGenerator<'static, u32> {
    in_a_block!(co_yield!(1));
}

fn main() {}
