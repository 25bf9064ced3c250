//! Dropping the generator would run its locals' destructors after what they borrow is gone.

use coro_runtime::{Generator, coro};

#[coro]
fn lengths(word: &str) -> Generator<'_, usize> {
    co_yield!(word.len());
}

fn main() {
    let _lengths;
    let word = String::from("word");
    _lengths = lengths(&word);
}
