//! E0506: a string is replaced while a slice of it is held across a suspension.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> String {
    let mut text = String::from("first");
    let slice = &text[1..];
    pause().await;
    text = String::from("second");
    pause().await;
    format!("{slice} {text}")
}

fn main() {
    drive(subject);
}
