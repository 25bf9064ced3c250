//! A `let` that is configured out shadows nothing.

use coro_probe::*;

#[coro]
async fn f() {
    let a = 1;
    #[cfg(any())]
    let a = 2;
    pause().await;
    note(a);
}

pub fn run() {
    drive(f);
}
