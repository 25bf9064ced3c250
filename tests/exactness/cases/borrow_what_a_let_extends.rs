//! A range extends the temporaries of its ends. A `ref` under a `&` pattern extends none.

use coro_probe::fixtures::*;

#[coro]
async fn extended(end: &Item) -> usize {
    let range = &make_item(1)..later(end).await;
    let (_, &ref number) = (make_item(2), &1);
    pause().await;
    range.start.read_with(*number)
}

pub fn run() {
    explore_paths(|| Box::pin(extended(make())));
}
