//! Symmetric transfer: a million frames or turns on a 256 KiB stack.

use crate::support::{Manual, SuspendIf, on_small_stack, panic_of, poll, raise};
use coro_runtime::{Generator, Task, block_on, coro};
use std::cell::Cell;
use std::task::{Poll, Waker};

const MILLION: u32 = 1_000_000;

/// Counts the levels of a chain that were dropped in order, leaf first.
#[derive(Default)]
struct Order {
    dropped: Cell<u32>,
    unwound: Cell<u32>,
}

/// A local of the frame at this height above the leaf.
struct Level<'o>(&'o Order, u32);

impl Drop for Level<'_> {
    fn drop(&mut self) {
        let count = if std::thread::panicking() { &self.0.unwound } else { &self.0.dropped };
        count.update(|count| count + u32::from(count == self.1));
    }
}

/// What the leaf of a chain does.
#[derive(Clone, Copy)]
struct Leaf {
    suspends: bool,
    panics: bool,
}

/// Runs `test` on a small stack, and checks that every level is dropped in order.
fn chain_test(suspends: bool, panics: bool, test: fn(&Order, Leaf)) {
    on_small_stack(move || {
        let order = Order::default();
        test(&order, Leaf { suspends, panics });
        let expected = if panics { (0, MILLION + 1) } else { (MILLION + 1, 0) };
        assert_eq!((order.dropped.get(), order.unwound.get()), expected);
    });
}

/// The same tests for each form of the attribute, which `$form!` writes.
macro_rules! task_tests {
    ($form:ident) => {
        use super::*;

        $form! {
            fn chain<'a>(order: &'a Order, height: u32, leaf: Leaf) -> u32 {
                let _level = Level(order, height);
                if height > 0 {
                    return chain(order, height - 1, leaf).await + 1;
                }
                SuspendIf(leaf.suspends).await;
                if leaf.panics {
                    raise(17);
                }
                0
            }
        }

        #[test]
        fn nested_awaits_finish() {
            for suspends in [false, true] {
                chain_test(suspends, false, |order, leaf| assert_eq!(block_on(chain(order, MILLION, leaf)), MILLION));
            }
        }

        #[test]
        fn nested_awaits_cancel() {
            chain_test(true, false, |order, leaf| {
                assert!(poll(&mut chain(order, MILLION, leaf), Waker::noop()).is_pending());
            });
        }

        #[test]
        fn nested_awaits_unwind() {
            for suspends in [false, true] {
                chain_test(suspends, true, |order, leaf| {
                    assert_eq!(panic_of::<u32, _>(|| block_on(chain(order, MILLION, leaf))), 17);
                });
            }
        }

        #[test]
        fn ready_awaits_in_a_loop_finish() {
            $form! {
                fn read<'a>(value: &'a u32) -> u32 {
                    *value
                }
            }
            $form! {
                fn sums<'a>(step: &'a u32) -> u32 {
                    let mut total = 0;
                    for _ in 0..MILLION {
                        total += read(step).await + std::future::ready(1).await;
                        SuspendIf(false).await;
                    }
                    total
                }
            }
            on_small_stack(|| assert_eq!(poll(&mut sums(&2), Waker::noop()), Poll::Ready(3 * MILLION)));
        }

        #[test]
        fn control_goes_to_an_owned_coroutine_and_back() {
            $form! {
                fn rallies<'a>(turns: &'a u32) -> u32 {
                    let mut partner = counts_up();
                    for _ in 0..*turns {
                        (&mut partner.0).await;
                    }
                    partner.latest()
                }
            }
            on_small_stack(|| assert_eq!(poll(&mut rallies(&MILLION), Waker::noop()), Poll::Ready(MILLION)));
        }
    };
}

#[coro]
fn counts_up() -> Manual<'static> {
    for turn in 1..=u32::MAX {
        co_yield!(turn);
    }
    0
}

macro_rules! as_async_fn {
    (fn $name:ident<$a:lifetime> $parameters:tt -> $output:ty { $($body:tt)* }) => {
        #[coro]
        #[allow(clippy::needless_lifetimes, reason = "the other form needs it")]
        async fn $name<$a> $parameters -> $output { $($body)* }
    };
}

macro_rules! as_task {
    (fn $name:ident<$a:lifetime> $parameters:tt -> $output:ty { $($body:tt)* }) => {
        #[coro]
        fn $name<$a> $parameters -> Task<$a, $output> { $($body)* }
    };
}

macro_rules! as_native_task {
    (fn $name:ident<$a:lifetime> $parameters:tt -> $output:ty { $($body:tt)* }) => {
        #[coro(lowering = "native")]
        fn $name<$a> $parameters -> Task<$a, $output> { $($body)* }
    };
}

mod async_fn {
    task_tests!(as_async_fn);
}

mod named_task {
    task_tests!(as_task);
}

mod native_task {
    task_tests!(as_native_task);
}

#[test]
fn nested_awaits_with_explicit_states_finish() {
    #[coro(lowering = "explicit")]
    async fn count_levels(height: u32) -> u32 {
        if height == 0 { 0 } else { count_levels(height - 1).await + 1 }
    }
    on_small_stack(|| assert_eq!(block_on(count_levels(MILLION)), MILLION));
}

#[test]
fn nested_awaits_with_large_stack_frames_finish() {
    #[coro]
    async fn sum_levels(height: u32) -> u32 {
        let byte = std::hint::black_box(&mut [1u8; 32 * 1024])[0];
        if height == 0 { 0 } else { sum_levels(height - 1).await + u32::from(byte) }
    }
    on_small_stack(|| assert_eq!(block_on(sum_levels(1000)), 1000));
}

#[coro]
fn delegates(order: &Order, height: u32, leaf: Leaf) -> Generator<'_, u32> {
    let _level = Level(order, height);
    if height > 0 {
        co_yield_from!(delegates(order, height - 1, leaf));
    } else if leaf.suspends {
        co_yield_from!(0..MILLION);
    }
    if leaf.panics {
        raise(17);
    }
}

#[test]
fn nested_delegations_finish() {
    chain_test(false, false, |order, leaf| assert_eq!(delegates(order, MILLION, leaf).next(), None));
    // This would not end if an item took time in step with the depth.
    chain_test(true, false, |order, leaf| assert!(delegates(order, MILLION, leaf).eq(0..MILLION)));
}

#[test]
fn nested_delegations_cancel() {
    chain_test(true, false, |order, leaf| assert_eq!(delegates(order, MILLION, leaf).next(), Some(0)));
}

#[test]
fn nested_delegations_unwind() {
    for suspends in [false, true] {
        chain_test(suspends, true, |order, leaf| {
            assert_eq!(panic_of::<u32, _>(|| delegates(order, MILLION, leaf).count()), 17);
        });
    }
}

#[test]
fn nested_transfers_finish_cancel_and_unwind() {
    #[coro]
    fn transfers(order: &Order, height: u32, leaf: Leaf) -> Manual<'_> {
        let _level = Level(order, height);
        if height > 0 {
            let mut below = transfers(order, height - 1, leaf);
            (&mut below.0).await;
        } else if leaf.panics {
            raise(17);
        } else if leaf.suspends {
            std::future::pending::<()>().await;
        }
        0
    }
    for suspends in [false, true] {
        chain_test(suspends, false, |order, leaf| transfers(order, MILLION, leaf).0.resume());
    }
    chain_test(false, true, |order, leaf| {
        assert_eq!(panic_of::<u32, _>(|| transfers(order, MILLION, leaf).0.resume()), 17);
    });
}
