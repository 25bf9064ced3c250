//! An opaque result would hide a reference to a saved local.

use coro_runtime::{coro, yield_now};

#[coro]
async fn length() -> impl Fn() -> usize {
    let word = String::from("word");
    yield_now().await;
    || word.len()
}

fn main() {}
