//! stream_item, stream_waiting, the same two as `impl Stream`, and stream_depth.

use coro_runtime::{AsyncGenerator, coro};
use futures::stream::{LocalBoxStream, Stream, StreamExt};
use std::hint::black_box;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use workloads::{Suite, sum_below, time, yield_once};

/// The trivial consumer. As in `spin`, the optimiser sees neither the stream's value nor the waker.
fn sum(stream: impl Stream<Item = u64>) -> u64 {
    let stream = pin!(stream);
    let mut stream = black_box(stream);
    let (mut context, mut total) = (Context::from_waker(black_box(Waker::noop())), 0);
    loop {
        match stream.as_mut().poll_next(&mut context) {
            Poll::Ready(Some(item)) => total += black_box(item),
            Poll::Ready(None) => return total,
            Poll::Pending => {}
        }
    }
}

fn count(items: u64) -> impl Stream<Item = u64> {
    async_stream::stream! {
        for item in 0..items {
            yield item;
        }
    }
}

#[coro]
fn count_coro(items: u64) -> AsyncGenerator<'static, u64> {
    for item in 0..items {
        co_yield!(item);
    }
}

#[coro]
fn count_opaque(items: u64) -> impl Stream<Item = u64> {
    for item in 0..items {
        co_yield!(item);
    }
}

fn waiting(items: u64) -> impl Stream<Item = u64> {
    async_stream::stream! {
        for item in 0..items {
            yield_once().await;
            yield item;
        }
    }
}

#[coro]
fn waiting_coro(items: u64) -> AsyncGenerator<'static, u64> {
    for item in 0..items {
        yield_once().await;
        co_yield!(item);
    }
}

#[coro]
fn waiting_opaque(items: u64) -> impl Stream<Item = u64> {
    for item in 0..items {
        yield_once().await;
        co_yield!(item);
    }
}

/// `depth` streams, each of which passes on the items of the next.
fn chain(depth: u64, items: u64) -> LocalBoxStream<'static, u64> {
    if depth == 1 {
        return count(items).boxed_local();
    }
    Box::pin(async_stream::stream! {
        for await item in chain(depth - 1, items) {
            yield item;
        }
    })
}

#[coro]
fn chain_coro(depth: u64, items: u64) -> AsyncGenerator<'static, u64> {
    if depth > 1 {
        return co_yield_from!(chain_coro(depth - 1, items));
    }
    for item in 0..items {
        co_yield!(item);
    }
}

fn main() {
    const ITEMS: u64 = 1_000_000;
    let suite = &Suite::from_args();
    let case = |workload: &str, peer, items, run: &dyn Fn(u64) -> u64| {
        suite.case(workload, peer, || time(items, sum_below(items), || run(black_box(items))));
    };
    case("stream_item", "coro", ITEMS, &|items| sum(count_coro(items)));
    case("stream_item", "async-stream", ITEMS, &|items| sum(count(items)));
    case("stream_item", "async-stream-boxed", ITEMS, &|items| sum(black_box(count(items).boxed_local())));
    // The floor for any stream that is polled through a pointer.
    case("stream_item", "by-hand-boxed", ITEMS, &|items| sum(black_box(futures::stream::iter(0..items).boxed_local())));
    case("stream_waiting", "coro", ITEMS, &|items| sum(waiting_coro(items)));
    case("stream_waiting", "async-stream", ITEMS, &|items| sum(waiting(items)));
    case("opaque_stream_item", "coro", ITEMS, &|items| sum(count_opaque(items)));
    case("opaque_stream_item", "async-stream", ITEMS, &|items| sum(count(items)));
    case("opaque_stream_waiting", "coro", ITEMS, &|items| sum(waiting_opaque(items)));
    case("opaque_stream_waiting", "async-stream", ITEMS, &|items| sum(waiting(items)));
    for depth in [10, 1000] {
        let workload = &format!("stream_depth/{depth}");
        case(workload, "coro", ITEMS / 10, &|items| sum(chain_coro(black_box(depth), items)));
        case(workload, "async-stream", ITEMS / 10 / depth.div_ceil(100), &|items| sum(chain(black_box(depth), items)));
    }
}
