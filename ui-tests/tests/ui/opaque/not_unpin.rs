//! A frame by value cannot be moved after a poll.

use coro_runtime::coro;
use std::pin::Pin;

#[coro(lowering = "explicit")]
fn return_one() -> impl Future<Output = u8> {
    1
}

fn main() {
    Pin::new(&mut return_one());
}
