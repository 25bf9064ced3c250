//! A generator with a promise of its own, and generators that pull from each other.

use coro_runtime::{Awaiter, Coroutine, Generator, Handle, Promise, SuspendAlways, YieldValue, coro};
use std::cell::Cell;
use std::hint::black_box;
use workloads::{Suite, sum_below, time};

const ITEMS: u64 = 2_000_000;

type Boxed = Box<dyn Iterator<Item = u64>>;

struct Counter(Handle<'static, Latest>);

#[derive(Default)]
struct Latest(Cell<u64>);

impl Coroutine<'static> for Counter {
    type Promise = Latest;

    fn get_return_object(handle: Handle<'static, Latest>) -> Self {
        Self(handle)
    }
}

impl Promise for Latest {
    type Return = ();

    fn return_value(&self, (): ()) {}
}

impl YieldValue<u64> for Latest {
    type Output = ();

    fn yield_value(&self, value: u64) -> impl Awaiter<Output = ()> {
        self.0.set(value);
        SuspendAlways
    }
}

impl Iterator for Counter {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.0.resume();
        self.0.promise().filter(|_| !self.0.done()).map(|latest| latest.0.get())
    }
}

#[coro]
fn counter(n: u64) -> Counter {
    for i in 0..n {
        co_yield!(i);
    }
}

#[coro]
fn numbers(n: u64) -> Generator<'static, u64> {
    co_yield_from!(0..n);
}

#[coro]
fn evens(items: Generator<'static, u64>) -> Generator<'static, u64> {
    for item in items {
        if item.is_multiple_of(2) {
            co_yield!(item);
        }
    }
}

#[coro]
fn halves(items: Generator<'static, u64>) -> Generator<'static, u64> {
    for item in items {
        co_yield!(item / 2);
    }
}

fn boxed(items: impl Iterator<Item = u64> + 'static) -> Boxed {
    black_box(Box::new(items))
}

/// `make(n)` must give the numbers below `n`.
fn pull<I: Iterator<Item = u64>>(suite: &Suite, workload: &str, peer: &str, make: impl Fn(u64) -> I) {
    let sum = || {
        let mut total = 0;
        for item in black_box(make(black_box(ITEMS))) {
            total += black_box(item);
        }
        total
    };
    suite.case(workload, peer, || time(ITEMS, sum_below(ITEMS), sum));
}

pub fn cases(suite: &Suite) {
    let (even, half) = (|item: &u64| item.is_multiple_of(2), |item: u64| item / 2);
    pull(suite, "custom_promise", "coro", counter);
    pull(suite, "custom_promise", "iterator", |n| boxed(0..n));
    pull(suite, "gen_pipeline", "coro", |n| halves(evens(numbers(2 * n))));
    pull(suite, "gen_pipeline", "iterator-boxed", |n| boxed(boxed(boxed(0..2 * n).filter(even)).map(half)));
    // This peer is consumed by `fold`. In `Filter::next`, LLVM vectorizes the search for an item, which is 20 times slower.
    let sum_inline = || black_box((0..2 * black_box(ITEMS)).filter(even).map(half)).map(black_box).sum();
    suite.case("gen_pipeline", "iterator-inline", || time(ITEMS, sum_below(ITEMS), sum_inline));
}
