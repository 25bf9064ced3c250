//! `vec!` moves locals and awaits its elements, in both the list form and the repeat form.

use coro_probe::*;

#[coro]
async fn lists() -> (Vec<DropTracer>, Vec<DropTracer>) {
    let first = DropTracer::new("first");
    let last = DropTracer::new("last");
    pause().await;
    let listed = vec![first, later(DropTracer::new("middle")).await, last];
    let repeated = vec![later(DropTracer::new("copy")).await; later(2).await];
    (listed, repeated)
}

pub fn run() {
    drive(lists);
}
