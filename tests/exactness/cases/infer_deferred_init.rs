//! Locals declared without a value are initialised on only some paths, after a suspension.

use coro_probe::*;

#[coro]
async fn choose(custom: bool) -> usize {
    let storage;
    let count;
    let name = if later(custom).await {
        storage = DropTracer::new("custom");
        count = later(2).await;
        storage.name()
    } else {
        count = 1;
        "default"
    };
    pause().await;
    name.len() * count
}

pub fn run() {
    drive(|| choose(true));
    drive(|| choose(false));
}
