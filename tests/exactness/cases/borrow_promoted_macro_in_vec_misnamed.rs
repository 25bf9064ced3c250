//! An `info!` inside `vec!` expands to a constant, which is borrowed.

use coro_probe::*;

macro_rules! info {
    ($text:literal) => {
        7u64
    };
}

#[coro]
async fn subject() -> u64 {
    let list = vec![&info!("seven")];
    pause().await;
    *list[0]
}

pub fn run() {
    drive(subject);
}
