//! Before edition 2024, the temporaries of a macro in a tail outlive the block's locals, also those that it is given.

use coro_probe::fixtures::*;

macro_rules! sum {
    ($a:expr, $b:expr) => {
        make_item(9).read_with($a.mutate_value() + $b.mutate_value())
    };
}

#[coro]
async fn in_tail(mut outer: Item) -> usize {
    let n = {
        let _oldest = make_item(1);
        let mut first = make_item(2);
        let _between = make_item(3);
        {
            let mut second = make_item(4);
            let _youngest = make_item(5);
            later(sum!(first, second)).await
        }
    };
    let mut last = make_item(6);
    n + sum!(outer, last)
}

#[coro]
async fn before_a_tail(mut outer: Item) -> usize {
    let mut inner = make_item(1);
    sum!(outer, inner);
    make_item(2).read_value()
}

pub fn run() {
    explore_paths(|| Box::pin(before_a_tail(make())));
    explore_paths(|| Box::pin(in_tail(make())));
}
