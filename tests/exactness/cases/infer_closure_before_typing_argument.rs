//! The type of a closure parameter comes from a later argument, and the closure captures a saved local.

use coro_probe::*;

fn apply<T>(function: impl Fn(T) -> usize, value: T) -> usize {
    function(value)
}

#[coro]
async fn measure(offset: usize) -> usize {
    pause().await;
    apply(|text| text.len() + offset, "abc")
}

pub fn run() {
    drive(|| measure(1));
}
