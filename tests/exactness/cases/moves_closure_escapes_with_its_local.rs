//! A closure that owns a local assigns to it after the frame is gone, and after a macro has shadowed the local.

use coro_probe::fixtures::*;

macro_rules! check {
    ($value:expr, $pattern:pat if $guard:expr) => {
        assert!(matches!($value, $pattern if $guard))
    };
}

#[coro]
async fn make_closure(mut pair: (Item, Item), other: Item) -> Option<Box<dyn FnOnce() -> usize>> {
    if later(next_choice()).await {
        later(pair.0).await;
        return None;
    }
    let closure = Box::new(|| {
        pair = (make_item(1), make_item(2));
        pair.consume_value() + other.consume_value()
    });
    check!(Some(1), Some(other) if other == 1);
    Some(closure)
}

async fn call() -> Option<usize> {
    let closure = make_closure(make(), make()).await;
    make_closure(make(), make()).await;
    closure.map(|closure| closure())
}

pub fn run() {
    explore_paths(|| Box::pin(call()));
}
