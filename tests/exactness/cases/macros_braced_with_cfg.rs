//! A braced macro statement has a `#[cfg]`.

use coro_probe::*;

#[coro]
async fn subject() {
    pause().await;
    #[cfg(any())]
    println! { "disabled" }
    note("end");
}
pub fn run() {
    drive(subject);
}
