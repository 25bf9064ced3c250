//! A braced macro statement has an `#[allow]`.

use coro_probe::*;

#[coro]
async fn subject() {
    pause().await;
    #[allow(unused)]
    println! { "enabled" }
    note("end");
}
pub fn run() {
    drive(subject);
}
