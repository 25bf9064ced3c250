use coro_runtime::{Generator, coro};

macro_rules! forward {
    ($value:expr) => {
        $value
    };
}

#[coro]
fn await_in_generator() -> Generator<'static, u32> {
    co_yield!(forward!(std::future::ready(1).await));
}

fn main() {}
