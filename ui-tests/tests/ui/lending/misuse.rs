//! Forms that these coroutines lack.

use coro_runtime::{Generator, LendingGenerator, Script, coro};

#[coro]
fn get_missing_context() -> Generator<'static, u32> {
    co_context!();
}

#[coro]
fn pass_argument() -> Script<'static, (), u32> {
    co_context!(1);
}

#[coro(lowering = "native")]
fn await_in_script() -> Script<'static, (), u32> {
    std::future::ready(()).await;
}

#[coro(lowering = "native")]
fn yield_owned_item() -> LendingGenerator<'static, str> {
    co_yield!(String::new());
}

fn main() {}
