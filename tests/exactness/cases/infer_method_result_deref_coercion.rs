//! The result of a method of a saved local is coerced from `&String` to `&str`.

use coro_probe::*;

#[coro]
async fn get_length(names: Vec<String>) -> usize {
    let first = names.first();
    pause().await;
    str::len(first.unwrap())
}

pub fn run() {
    drive(|| get_length(vec!["a".into()]));
}
