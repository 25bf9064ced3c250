//! A borrowed constant constructor is promoted to `'static`.

use coro_probe::*;

#[coro]
async fn f() -> &'static Option<u8> {
    let r: &'static Option<u8> = later(&Some(1)).await;
    pause().await;
    r
}

pub fn run() {
    drive(f);
}
