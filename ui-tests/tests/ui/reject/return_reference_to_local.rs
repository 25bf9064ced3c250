//! E0515: the result borrows a local that dies with the frame.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject(prefix: &str) -> &str {
    let text = prefix.to_uppercase();
    pause().await;
    text.as_str()
}

fn main() {
    drive(|| subject("text"));
}
