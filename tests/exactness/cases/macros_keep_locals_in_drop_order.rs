//! Two macros keep locals that lie between each other's, and a destructor's panic drops those in order.

use coro_probe::fixtures::*;

#[coro]
async fn in_turn(mut oldest: Item, mut between: Item) {
    let mut youngest = make_item(1);
    identity!(oldest.mutate_value() + youngest.mutate_value());
    mutate_place!(between);
    pause().await;
}

pub fn run() {
    explore_paths(|| Box::pin(in_turn(make(), make())));
}
