//! Mistakes in an opaque return type or an expression macro.

use coro_runtime::{coro, generator, stream, yield_now};

#[coro]
fn return_other_trait() -> impl std::fmt::Debug {}

#[coro(alloc = std::alloc::System)]
fn name_unused_allocator() -> impl Future<Output = ()> {}

#[coro]
fn await_in_iterator() -> impl Iterator<Item = u8> {
    yield_now().await;
}

#[coro]
fn yield_in_future() -> impl Future<Output = ()> {
    co_yield!(1);
}

#[coro]
#[tracing::instrument]
fn instrument_iterator() -> impl Iterator<Item = u8> {}

fn main() {
    let _ = generator! { [1].map(|item| yield item); };
    let _ = generator! { yield 1; yield "two"; };
    let _ = stream! { for await item of items {} };
    let _ = stream! { for await item in [1] { yield item; } };
}
