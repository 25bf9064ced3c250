//! The result would point to a saved local, which is dropped when the body returns.

use coro_runtime::{Task, coro, yield_now};

#[coro]
fn word<'a>() -> Task<'a, &'a str> {
    let word = String::from("word");
    yield_now().await;
    word.as_str()
}

fn main() {}
