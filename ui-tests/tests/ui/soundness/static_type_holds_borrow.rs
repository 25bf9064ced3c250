//! A generator that claims to borrow nothing would keep its argument.

use coro_runtime::{Generator, coro};

#[coro]
fn lengths(word: &str) -> Generator<'static, usize> {
    co_yield!(0);
    co_yield!(word.len());
}

fn main() {}
