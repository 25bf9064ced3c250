//! A panic drops a `let`'s temporaries before its locals, whichever of them outlive a suspension.

use coro_probe::fixtures::*;

#[coro]
async fn destructured() -> Item {
    let mut kept = make_item(1);
    kept.read_value();
    Record { a: kept, .. } = later(Record { pair: make(), n: make_item(2).read_value(), a: make_item(3) }).await;
    let field = later(Record { pair: make(), n: make_item(4).read_value(), a: make_item(5) }).await.a;
    return_first(kept, field)
}

#[coro]
async fn before_a_tail() -> usize {
    let _older = make_item(1);
    let n = make_item(2).read_with(later(1).await);
    return_second(make_item(3).read_value(), n)
}

#[coro]
async fn from_a_macro(moved: Item) -> Item {
    let _between = make_item(1);
    let replaced = identity!((std::mem::replace(&mut make_item(2), moved), make_item(3)));
    let (kept, _) = identity!((replaced.0, make_item(4).read_value()));
let _younger = make_item(5);
 let (last, _) = await_later!((kept, make_item(6).read_value()));
last
}

#[coro]
async fn given_back(moved: Item, mut changed: Item) -> Item {
    let n = identity!(make_item(1).read_with(moved.read_value() + changed.mutate_value()));
    changed.pass_with(n)
}

pub fn run() {
    explore_paths(|| Box::pin(given_back(make(), make())));
    explore_paths(|| Box::pin(destructured()));
    explore_paths(|| Box::pin(before_a_tail()));
    explore_paths(|| Box::pin(from_a_macro(make())));
}
