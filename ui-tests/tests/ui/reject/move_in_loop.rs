//! E0382: a local is moved on every turn of a suspending loop.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() {
    let item = DropTracer::new("item");
    for _ in 0..2 {
        pause().await;
        drop(item);
    }
}

fn main() {
    drive(subject);
}
