//! The consumer would keep a reference into the frame after the generator is dropped.

use coro_runtime::{Generator, coro};

#[coro]
fn words<'a>() -> Generator<'a, &'a str> {
    let word = String::from("word");
    co_yield!(word.as_str());
    co_yield!("end");
}

fn main() {}
