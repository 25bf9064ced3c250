//! Before edition 2024, a temporary of a block's tail outlives the local that it borrows.

use coro_probe::fixtures::*;

#[coro]
async fn as_operand() -> usize {
    let awaited = later({
        let local = make_item(1);
        local.borrow_item(1).read_value() + make_item(2).read_value()
    })
    .await;
    let sum = {
        pause().await;
        let local = make_item(3);
        local.borrow_item(awaited).read_value()
    } + later(1).await;
    sum + 1
}

#[coro]
async fn after_a_macro(mut borrowed: Item) -> usize {
    mutate_place!(borrowed);
    let local = make_item(1);
    local.borrow_item(1).read_value() + make_item(2).read_value()
}

pub fn run() {
    explore_paths(|| Box::pin(as_operand()));
    explore_paths(|| Box::pin(after_a_macro(make())));
}
