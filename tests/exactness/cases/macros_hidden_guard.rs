//! A guard that a statement macro declares lives to the end of the block.

use coro_probe::*;

macro_rules! defer {
    ($name:expr) => {
        let _guard = DropTracer::new($name);
    };
}

#[coro]
async fn guarded() {
    defer!("cleanup");
    pause().await;
    note("still guarded");
}

pub fn run() {
    drive(guarded);
}
