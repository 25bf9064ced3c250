//! A saved box is coerced to a trait object.

use coro_probe::*;

#[coro]
async fn get_body(body: Box<u8>, text: String) -> Box<dyn std::fmt::Debug> {
    let path = Some(&text).unwrap();
    pause().await;
    note(str::len(path));
    body
}

pub fn run() {
    drive(|| get_body(Box::new(1), "a".into()));
}
