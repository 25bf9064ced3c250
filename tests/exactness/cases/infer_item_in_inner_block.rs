//! An item declared in a block that suspends is visible only there.

use coro_probe::*;

fn k() -> u8 {
    2
}

#[coro]
async fn f() {
    {
        fn k() -> u8 {
            1
        }
        pause().await;
        note(k());
    }
    pause().await;
    note(k());
}

pub fn run() {
    drive(f);
}
