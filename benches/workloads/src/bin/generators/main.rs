//! gen_static, gen_erased, gen_create and gen_tree.

mod tree;

use coro_runtime::{Generator, coro};
use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, Yielder};
use next_gen::generator_fn::CallBoxed;
use std::cell::RefCell;
use std::hint::black_box;
use std::iter::from_fn;
use workloads::{Suite, time};

const SEED: u64 = 0x9E37_79B9_7F4A_7C15;
const ITEMS: u64 = 10_000_000;

type Erased<'a> = Box<dyn Iterator<Item = u64> + 'a>;

fn step(mut x: u64) -> u64 {
    x ^= x << 13;
    x ^= x >> 7;
    x ^ (x << 17)
}

/// Pulls every item with `next`, as a `for` loop does.
#[inline(always)]
fn sum(items: impl IntoIterator<Item = u64>) -> u64 {
    let mut total = 0u64;
    for item in items {
        total = total.wrapping_add(item);
    }
    total
}

// The same generator, `n` xorshift values after `x`, once per peer.

fn by_hand(mut x: u64, n: u64) -> impl Iterator<Item = u64> {
    (0..n).map(move |_| {
        x = step(x);
        x
    })
}

#[coro]
fn by_coro(mut x: u64, n: u64) -> Generator<'static, u64> {
    for _ in 0..n {
        x = step(x);
        co_yield!(x);
    }
}

fn by_genawaiter_rc(mut x: u64, n: u64) -> impl Iterator<Item = u64> {
    let body = move |co: genawaiter::rc::Co<u64>| async move {
        for _ in 0..n {
            x = step(x);
            co.yield_(x).await;
        }
    };
    genawaiter::rc::Gen::new(body).into_iter()
}

/// A stack generator cannot be returned, so it is lent to `consume`.
#[inline(always)]
fn with_genawaiter_stack(mut x: u64, n: u64, consume: impl FnOnce(&mut dyn Iterator<Item = u64>) -> u64) -> u64 {
    genawaiter::stack::let_gen_using!(items, |co| async move {
        for _ in 0..n {
            x = step(x);
            co.yield_(x).await;
        }
    });
    consume(&mut items.into_iter())
}

#[next_gen::generator(yield(u64))]
fn by_next_gen(seed: u64, n: u64) {
    let mut x = seed;
    for _ in 0..n {
        x = step(x);
        yield_!(x);
    }
}

#[diapause::coroutine(yield = u64)]
fn by_diapause(seed: u64, n: u64) {
    let mut x: u64 = seed;
    for _i in 0u64..n {
        x = step(x);
        yield_!(x);
    }
}

fn by_corosensei(stack: impl Stack + 'static, mut x: u64, n: u64) -> impl Iterator<Item = u64> {
    let mut co = Coroutine::with_stack(stack, move |out: &Yielder<(), u64>, ()| {
        for _ in 0..n {
            x = step(x);
            out.suspend(x);
        }
    });
    from_fn(move || co.resume(()).as_yield())
}

fn by_generator(mut x: u64, n: u64) -> impl Iterator<Item = u64> {
    generator::Gn::<()>::new_scoped_local(move |mut scope| {
        for _ in 0..n {
            x = step(x);
            scope.yield_with(x);
        }
        generator::done()
    })
}

/// A corosensei stack that goes back to a free list instead of being unmapped.
struct PooledStack(Option<DefaultStack>);

thread_local!(static STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) });

impl PooledStack {
    fn new() -> Self {
        Self(Some(STACKS.with_borrow_mut(Vec::pop).unwrap_or_default()))
    }
}

impl Drop for PooledStack {
    fn drop(&mut self) {
        STACKS.with_borrow_mut(|stacks| stacks.extend(self.0.take()));
    }
}

// SAFETY: both bounds are those of a `DefaultStack` that this value owns until it is dropped.
unsafe impl Stack for PooledStack {
    fn base(&self) -> corosensei::stack::StackPointer {
        self.0.as_ref().unwrap().base()
    }
    fn limit(&self) -> corosensei::stack::StackPointer {
        self.0.as_ref().unwrap().limit()
    }
}

#[inline(never)]
fn create<I>(make: impl Fn(u64, u64) -> I, seed: u64, n: u64) -> I {
    black_box(make(black_box(seed), black_box(n)))
}

fn stream(suite: &Suite, workload: &str, peer: &str, run: impl Fn(u64, u64) -> u64) {
    suite.case(workload, peer, || time(ITEMS, sum(by_hand(SEED, ITEMS)), || run(black_box(SEED), black_box(ITEMS))));
}

/// gen_erased and gen_create, for a peer whose type is erased by a box.
fn erased(suite: &Suite, peer: &str, count: u64, make: impl Fn(u64, u64) -> Erased<'static> + Copy) {
    opaque(suite, peer, count, make);
}

/// gen_erased and gen_create, for an `I` that does not tell which function made it. A round of
/// gen_create makes `count` generators.
fn opaque<I: Iterator<Item = u64>>(suite: &Suite, peer: &str, count: u64, make: impl Fn(u64, u64) -> I + Copy) {
    stream(suite, "gen_erased", peer, |x, n| sum(create(make, x, n)));
    // gen_create drops a generator that is still suspended; gen_create_drained lets it finish.
    for (workload, length, pulls) in [("gen_create", ITEMS, 4), ("gen_create_drained", 4, 5)] {
        suite.case(workload, peer, || {
            let want = sum((0..count).map(|i| sum(by_hand(SEED + i, 4))));
            time(count, want, || sum((0..count).map(|i| sum(create(make, SEED + i, length).take(pulls)))))
        });
    }
}

fn main() {
    let suite = &Suite::from_args();
    stream(suite, "gen_static", "coro", |x, n| sum(by_coro(x, n)));
    stream(suite, "gen_static", "iterator", |x, n| sum(by_hand(x, n)));
    stream(suite, "gen_static", "genawaiter-rc", |x, n| sum(by_genawaiter_rc(x, n)));
    stream(suite, "gen_static", "genawaiter-stack", |x, n| with_genawaiter_stack(x, n, |items| sum(items)));
    stream(suite, "gen_static", "next-gen", |x, n| {
        next_gen::mk_gen!(let items = by_next_gen(x, n));
        sum(items)
    });
    stream(suite, "gen_static", "diapause", |x, n| sum(by_diapause(x, n)));
    stream(suite, "gen_static", "corosensei", |x, n| sum(by_corosensei(DefaultStack::default(), x, n)));
    stream(suite, "gen_static", "generator", |x, n| sum(by_generator(x, n)));

    stream(suite, "gen_erased", "genawaiter-stack", |x, n| with_genawaiter_stack(x, n, |items| sum(black_box(items))));
    opaque(suite, "coro", 1_000_000, by_coro);
    erased(suite, "iterator", 1_000_000, |x, n| Box::new(by_hand(x, n)));
    erased(suite, "genawaiter-rc", 1_000_000, |x, n| Box::new(by_genawaiter_rc(x, n)));
    erased(suite, "next-gen", 1_000_000, |x, n| Box::new(by_next_gen.call_boxed((x, n))));
    erased(suite, "diapause", 1_000_000, |x, n| Box::new(by_diapause(x, n).into_iter()));
    erased(suite, "corosensei", 10_000, |x, n| Box::new(by_corosensei(DefaultStack::default(), x, n)));
    erased(suite, "corosensei-pooled", 50_000, |x, n| Box::new(by_corosensei(PooledStack::new(), x, n)));
    erased(suite, "generator", 10_000, |x, n| Box::new(by_generator(x, n)));

    tree::cases(suite);
}
