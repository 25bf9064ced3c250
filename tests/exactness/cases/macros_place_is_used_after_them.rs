//! An array is used after its index, a scrutinee after a guard, and a guard once for each alternative.

use coro_probe::fixtures::*;

macro_rules! tick {
    ($count:ident) => {{
        $count += 1;
        $count == 2
    }};
}

#[coro]
async fn used_after(mut items: [Item; 2], matched: Item) -> usize {
    items[mutate_place!(items) % 2] = make_item(1);
    match matched {
        _ if read_place!(matched) > 9 => {}
        taken => drop(taken),
    }
    let mut count = 0;
    match (1, 2) {
        (n, _) | (_, n) if tick!(count) => n,
        _ => 0,
    }
}

#[coro]
async fn before_an_index(mut items: Vec<Item>, mut other: Item) {
    items[mutate_place!(other) % 2] += other.mutate_value();
    items[{ identity!(later(&make_item(1)).await.read_value() % 2) }] = make_item(2);
}

pub fn run() {
    explore_paths(|| Box::pin(used_after(make(), make())));
    explore_paths(|| Box::pin(before_an_index(make(), make())));
}
