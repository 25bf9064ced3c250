//! A condition with a macro initializes a local that only the true branch reads.

use coro_probe::*;

#[coro]
async fn check_length(mut text: String) -> usize {
    pause().await;
    let length;
    if text.contains(&"a".to_string()) && { length = text.len(); length > 0 } { length } else { 0 }
}

pub fn run() {
    drive(|| check_length("a".into()));
}
