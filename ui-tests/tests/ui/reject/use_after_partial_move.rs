//! E0382: a tuple is returned whole after one field was moved out.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> (DropTracer, DropTracer) {
    let pair = (DropTracer::new("left"), DropTracer::new("right"));
    pause().await;
    drop(pair.0);
    pause().await;
    pair
}

fn main() {
    drive(subject);
}
