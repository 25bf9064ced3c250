//! Three stages behind `impl Iterator` or `impl Stream`: a source, a filter and a map.

#![feature(gen_blocks)]

use coro_runtime::{Generator, coro};
use futures::future::ready;
use futures::stream::{Stream, StreamExt};
use std::hint::black_box;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use workloads::{Suite, sum_below, time};

const ITEMS: u64 = 200_000;

#[coro]
fn count_up(limit: u64) -> impl Iterator<Item = u64> {
    for item in 0..limit {
        co_yield!(item);
    }
}

#[coro]
fn keep_even(items: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    for item in items {
        if item.is_multiple_of(2) {
            co_yield!(item);
        }
    }
}

#[coro]
fn halve_each(items: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    for item in items {
        co_yield!(item / 2);
    }
}

fn chain_coroutines(limit: u64) -> impl Iterator<Item = u64> {
    halve_each(keep_even(count_up(limit)))
}

// With `Clone` a frame is held by value.

#[coro]
fn count_up_by_value(limit: u64) -> impl Iterator<Item = u64> + Clone {
    for item in 0..limit {
        co_yield!(item);
    }
}

#[coro]
fn keep_even_by_value(items: impl Iterator<Item = u64> + Clone) -> impl Iterator<Item = u64> + Clone {
    for item in items {
        if item.is_multiple_of(2) {
            co_yield!(item);
        }
    }
}

#[coro]
fn halve_each_by_value(items: impl Iterator<Item = u64> + Clone) -> impl Iterator<Item = u64> + Clone {
    for item in items {
        co_yield!(item / 2);
    }
}

#[coro]
fn count_up_erased(limit: u64) -> Generator<'static, u64> {
    for item in 0..limit {
        co_yield!(item);
    }
}

#[coro]
fn keep_even_erased(items: Generator<'static, u64>) -> Generator<'static, u64> {
    for item in items {
        if item.is_multiple_of(2) {
            co_yield!(item);
        }
    }
}

#[coro]
fn halve_each_erased(items: Generator<'static, u64>) -> Generator<'static, u64> {
    for item in items {
        co_yield!(item / 2);
    }
}

fn chain_adapters(limit: u64) -> impl Iterator<Item = u64> {
    (0..limit).filter(|item| item.is_multiple_of(2)).map(|item| item / 2)
}

/// The three stages in one `next`, with no loop. LLVM vectorizes a search loop such as that of `Filter::next`,
/// which makes it ten times slower here.
fn fuse_by_hand(limit: u64) -> impl Iterator<Item = u64> {
    let mut numbers = 0..limit;
    std::iter::from_fn(move || {
        let first = numbers.next()?;
        Some(if first.is_multiple_of(2) { first } else { numbers.next()? } / 2)
    })
}

fn chain_gen_blocks(limit: u64) -> impl Iterator<Item = u64> {
    let numbers = gen move {
        for item in 0..limit {
            yield item;
        }
    };
    let evens = gen move {
        for item in numbers {
            if item.is_multiple_of(2) {
                yield item;
            }
        }
    };
    gen move {
        for item in evens {
            yield item / 2;
        }
    }
}

#[coro]
fn stream_up(limit: u64) -> impl Stream<Item = u64> {
    for item in 0..limit {
        co_yield!(item);
    }
}

#[coro]
fn stream_even(items: impl Stream<Item = u64>) -> impl Stream<Item = u64> {
    let mut items = pin!(items);
    while let Some(item) = items.next().await {
        if item.is_multiple_of(2) {
            co_yield!(item);
        }
    }
}

#[coro]
fn stream_halves(items: impl Stream<Item = u64>) -> impl Stream<Item = u64> {
    let mut items = pin!(items);
    while let Some(item) = items.next().await {
        co_yield!(item / 2);
    }
}

// With an `Unpin` input these two need no `pin!`, and so get explicit states.

#[coro(lowering = "explicit")]
fn stream_even_unpinned(mut items: impl Stream<Item = u64> + Unpin) -> impl Stream<Item = u64> {
    while let Some(item) = items.next().await {
        if item.is_multiple_of(2) {
            co_yield!(item);
        }
    }
}

#[coro(lowering = "explicit")]
fn stream_halves_unpinned(mut items: impl Stream<Item = u64> + Unpin) -> impl Stream<Item = u64> {
    while let Some(item) = items.next().await {
        co_yield!(item / 2);
    }
}

/// The three stages, as blocks of the `stream!` macro of `$krate`.
macro_rules! chain_stream_blocks {
    ($krate:ident, $limit:ident) => {{
        let numbers = $krate::stream! {
            for item in 0..$limit {
                yield item;
            }
        };
        let evens = $krate::stream! {
            for await item in numbers {
                if item.is_multiple_of(2) {
                    yield item;
                }
            }
        };
        $krate::stream! {
            for await item in evens {
                yield item / 2;
            }
        }
    }};
}

fn chain_stream_adapters(limit: u64) -> impl Stream<Item = u64> {
    futures::stream::iter(0..limit).filter(|item| ready(item.is_multiple_of(2))).map(|item| item / 2)
}

// The consumers see the pipeline's type and its state. Only each item is hidden from the optimizer.

fn sum_with_next(items: impl Iterator<Item = u64>) -> u64 {
    let mut total = 0;
    for item in items {
        total += black_box(item);
    }
    total
}

fn sum_with_fold(items: impl Iterator<Item = u64>) -> u64 {
    items.map(black_box).sum()
}

fn sum_stream(items: impl Stream<Item = u64>) -> u64 {
    let (mut items, mut context, mut total) = (pin!(items), Context::from_waker(black_box(Waker::noop())), 0);
    loop {
        match items.as_mut().poll_next(&mut context) {
            Poll::Ready(Some(item)) => total += black_box(item),
            Poll::Ready(None) => return total,
            Poll::Pending => {}
        }
    }
}

fn main() {
    let suite = &Suite::from_args();
    let add_case = |workload, peer, run: &dyn Fn(u64) -> u64| {
        suite.case(workload, peer, || time(ITEMS, sum_below(ITEMS), || run(black_box(2 * ITEMS))));
    };
    add_case("pipeline", "coro", &|limit| sum_with_next(chain_coroutines(limit)));
    add_case("pipeline", "coro-by-value", &|limit| {
        sum_with_next(halve_each_by_value(keep_even_by_value(count_up_by_value(limit))))
    });
    add_case("pipeline", "coro-erased", &|limit| {
        sum_with_next(halve_each_erased(keep_even_erased(count_up_erased(limit))))
    });
    add_case("pipeline", "iterator-adapters", &|limit| sum_with_next(chain_adapters(limit)));
    add_case("pipeline", "iterator-by-hand", &|limit| sum_with_next(fuse_by_hand(limit)));
    add_case("pipeline", "nightly-gen", &|limit| sum_with_next(chain_gen_blocks(limit)));
    add_case("pipeline_fold", "coro", &|limit| sum_with_fold(chain_coroutines(limit)));
    add_case("pipeline_fold", "iterator-adapters", &|limit| sum_with_fold(chain_adapters(limit)));
    add_case("pipeline_fold", "nightly-gen", &|limit| sum_with_fold(chain_gen_blocks(limit)));
    add_case("stream_pipeline", "coro", &|limit| sum_stream(stream_halves(stream_even(stream_up(limit)))));
    add_case("stream_pipeline", "coro-explicit", &|limit| {
        sum_stream(stream_halves_unpinned(pin!(stream_even_unpinned(pin!(stream_up(limit))))))
    });
    add_case("stream_pipeline", "coro-block", &|limit| sum_stream(chain_stream_blocks!(coro_runtime, limit)));
    add_case("stream_pipeline", "async-stream", &|limit| sum_stream(chain_stream_blocks!(async_stream, limit)));
    add_case("stream_pipeline", "adapters", &|limit| sum_stream(chain_stream_adapters(limit)));
}
