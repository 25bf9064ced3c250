//! A field of a saved local is coerced as it is moved or copied.

use coro_probe::*;

struct Pair<'a> {
    text: &'a String,
    value: Box<u8>,
}

fn get_length(text: &str) -> usize {
    text.len()
}

#[coro]
async fn split_pair(text: String) -> Box<dyn std::fmt::Debug> {
    let pair = Pair { text: &text, value: Box::new(1) };
    let other = Box::new(2);
    pause().await;
    note(get_length(pair.text));
    let other: Box<dyn std::fmt::Debug> = other;
    pair.value
}

pub fn run() {
    drive(|| split_pair("a".into()));
}
