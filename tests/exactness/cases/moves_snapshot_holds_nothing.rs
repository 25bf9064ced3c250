//! The left of a comparison is not `Copy`, so nothing is saved of it that a later operand's storage could pass for.

use coro_probe::fixtures::*;

#[coro]
async fn compared(mut pair: (Item, Item)) -> usize {
    pair.0.mutate_value();
    if pair.1 == return_second(later(pair.1.read_with(2)).await, make_item(1)) {
        return 0;
    }
    trace_number(3) + later(0).await
}

pub fn run() {
    explore_paths(|| Box::pin(compared(make())));
}
