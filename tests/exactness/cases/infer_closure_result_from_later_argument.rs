//! A closure's result type comes from a later argument.

use coro_probe::*;

fn choose<T>(function: impl FnOnce() -> T, fallback: T) -> T {
    function()
}
#[coro]
async fn subject() -> usize {
    let name = String::from("abc");
    pause().await;
    choose(|| &name, "fallback").len()
}
pub fn run() {
    drive(subject);
}
