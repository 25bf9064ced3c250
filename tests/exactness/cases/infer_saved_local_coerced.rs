//! A saved local is coerced from `&String` to `&str` as an argument.

use coro_probe::*;

#[coro]
async fn print_lengths(names: Vec<String>) {
    for name in &names {
        pause().await;
        note(str::len(name));
    }
}

pub fn run() {
    drive(|| print_lengths(vec!["a".into()]));
}
