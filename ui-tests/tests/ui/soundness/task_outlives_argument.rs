//! Erasing the marker of an `async fn` would also erase what it borrows.

use coro_runtime::{Task, block_on, coro};

#[coro]
async fn length(word: &str) -> usize {
    word.len()
}

fn main() {
    let word = String::from("word");
    let task: Task<'_, usize> = length(&word).into_local();
    drop(word);
    block_on(task);
}
