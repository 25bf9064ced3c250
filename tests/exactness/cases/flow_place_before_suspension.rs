//! A borrowed operand is dereferenced before a later suspension. An assigned constant or tuple is made after one.

use coro_probe::fixtures::*;

#[coro]
async fn borrowed(record: Record) -> bool {
    let pointer = Pointer::new(record);
    format!("{:?}{}", pointer.pair, later(1).await).read_value();
    pointer.a == later(make_item(1)).await || pointer.n < later(2).await
}

#[coro]
async fn assigned(mut items: Vec<Item>, mut pairs: Vec<(Item, Item)>) {
    items[later(0).await] = ITEM;
    pairs[later(1).await] = (make_item(1), make_item(2));
}

pub fn run() {
    explore_paths(|| Box::pin(borrowed(make())));
    explore_paths(|| Box::pin(assigned(make(), make())));
}
