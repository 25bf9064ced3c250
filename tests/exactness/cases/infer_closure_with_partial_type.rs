//! A closure's parameter has a partial type, which a later argument completes.

use coro_probe::*;

fn apply<T>(function: impl FnOnce(&T) -> usize, value: T) -> usize {
    function(&value)
}
#[coro]
async fn subject() -> usize {
    let offset = 1;
    pause().await;
    apply(|text: &_| text.len() + offset, "abc")
}
pub fn run() {
    drive(subject);
}
