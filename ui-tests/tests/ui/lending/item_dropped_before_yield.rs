//! The item would point to a value that is dropped before the generator suspends.

use coro_runtime::{LendingGenerator, coro};

#[coro(lowering = "explicit")]
fn lend_block_local_explicit() -> LendingGenerator<'static, str> {
    co_yield!({
        let text = String::from("text");
        text.as_str()
    });
}

#[coro(lowering = "native")]
fn lend_block_local_native() -> LendingGenerator<'static, str> {
    co_yield!({
        let text = String::from("text");
        text.as_str()
    });
}

#[coro(lowering = "explicit")]
fn lend_branch_temporary_explicit(number: u32) -> LendingGenerator<'static, str> {
    co_yield!(if number > 0 { number.to_string().as_str() } else { "" });
}

#[coro(lowering = "native")]
fn lend_branch_temporary_native(number: u32) -> LendingGenerator<'static, str> {
    co_yield!(if number > 0 { number.to_string().as_str() } else { "" });
}

fn main() {}
