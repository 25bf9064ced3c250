//! An operand is copied or moved when evaluated, before a later operand suspends and reassigns it.

use coro_probe::*;

#[coro]
async fn snapshot() -> (u32, DropTracer, DropTracer) {
    let mut n = 1;
    let sum = n + {
        n = later(10).await;
        n
    };
    let mut item = DropTracer::new("old");
    (sum + n, item, {
        pause().await;
        item = DropTracer::new("new");
        later(item).await
    })
}

pub fn run() {
    drive(snapshot);
}
