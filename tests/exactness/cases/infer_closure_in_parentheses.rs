//! A closure in parentheses infers its parameter from a later argument.

use coro_probe::*;

fn apply<T>(function: impl FnOnce(T) -> usize, value: T) -> usize {
    function(value)
}
#[coro]
async fn subject() -> usize {
    let offset = 1;
    pause().await;
    apply((|text| text.len() + offset), "abc")
}
pub fn run() {
    drive(subject);
}
