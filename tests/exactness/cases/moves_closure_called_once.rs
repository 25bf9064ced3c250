//! A closure that consumes a local is `FnOnce`, so a call moves it before the arguments are evaluated.

use coro_probe::fixtures::*;

#[coro]
async fn consumed() -> usize {
    let (by_value, by_method, borrowed, by_inner) = (make_item(1), make_item(2), make_item(3), make_item(4));
    let first = |_: usize| by_value;
    let second = |n: usize| by_method.consume_value() + n;
    let third = |n: usize| borrowed.read_with(n);
    let fourth = |n: usize| (move || by_inner.read_with(n))();
    let _younger = make_item(5);
    first(later(make_item(6)).await.read_value());
    second(later(make_item(7)).await.read_value()) + third(later(1).await) + third(2) + fourth(later(3).await)
}

#[coro]
async fn in_order_of_mention() {
    let (a, b, c) = (make_item(1), make_item(2), make_item(3));
    let _never_called = || (drop(b), a.consume_value(), drop(c));
    pause().await;
}

pub fn run() {
    explore_paths(|| Box::pin(consumed()));
    explore_paths(|| Box::pin(in_order_of_mention()));
}
