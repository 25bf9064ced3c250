//! A saved async closure and a saved FnMut closure are called after a suspension.

use coro_probe::*;

#[coro]
async fn call_closures(name: DropTracer) -> usize {
    let mut count = 0_usize;
    let mut increment = |step| count += step;
    let fetch = async |extra: usize| later(extra).await;
    let consume = move || name.consume();
    pause().await;
    increment(1);
    let total = fetch(2).await;
    total + consume() + count
}

pub fn run() {
    drive(|| call_closures(DropTracer::new("a")));
}
