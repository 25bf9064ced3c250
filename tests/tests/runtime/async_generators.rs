//! `AsyncGenerator`: items, waits, delegation, cancellation and panics.

use crate::support::{Gate, Guard, Manual, Wakes, logged, on_small_stack, panic_of, poll, raise};
use coro_runtime::{AsyncGenerator, Coroutine, Handle, SendAsyncGenerator, SuspendAlways, block_on, coro, yield_now};
use futures::stream::{self, FusedStream, Stream, StreamExt};
use std::task::{Poll, Waker};

fn collect<T>(items: impl Stream<Item = T>) -> Vec<T> {
    block_on(items.collect())
}

/// `depth` delegations, each with an item before and after, around a wait.
#[coro]
fn nested(depth: u32) -> SendAsyncGenerator<'static, u32> {
    co_yield!(depth);
    if depth == 0 {
        return yield_now().await;
    }
    co_yield_from!(nested(depth - 1));
    co_yield!(depth);
}

#[test]
fn is_lazy_waits_and_is_fused() {
    #[coro]
    fn gated(gate: &Gate) -> AsyncGenerator<'_, String> {
        let text = String::from("a b");
        for word in text.split(' ') {
            gate.await;
            co_yield!(word.to_owned());
        }
    }
    let (gate, (wakes, waker)) = (Gate::default(), Wakes::with_waker());
    let mut items = gated(&gate);
    for (earlier, word) in ["a", "b"].into_iter().enumerate() {
        assert_eq!(poll(&mut items.next(), &waker), Poll::Pending);
        assert_eq!(poll(&mut items.next(), &waker), Poll::Pending);
        assert_eq!(wakes.count(), earlier);
        gate.resumer().resume();
        assert_eq!(wakes.count(), earlier + 1);
        assert_eq!(poll(&mut items.next(), &waker), Poll::Ready(Some(word.into())));
    }
    assert!(!items.is_terminated());
    assert_eq!([block_on(items.next()), block_on(items.next())], [None, None]);
    assert!(items.is_terminated());
}

#[test]
fn delegates_to_generators_streams_and_iterators() {
    #[coro]
    fn all() -> SendAsyncGenerator<'static, u32> {
        co_yield_from!(nested(1));
        co_yield_from!(7..9);
        co_yield_from!(stream::iter([3, 4]).then(async |n| {
            yield_now().await;
            n * 10
        }));
        let mut borrowed = nested(2);
        co_yield_from!((&mut borrowed).take(1));
        co_yield_from!(&mut borrowed);
        co_yield_from!(borrowed);
    }
    assert_eq!(collect(all()), [1, 0, 1, 7, 8, 30, 40, 2, 1, 0, 1, 2]);
}

#[test]
fn a_pause_of_an_awaited_task_is_not_an_item() {
    #[coro]
    async fn pausing() -> [u64; 3] {
        SuspendAlways.await;
        [1, 2, 3]
    }
    #[coro]
    fn items(depth: u32) -> AsyncGenerator<'static, String> {
        if depth > 0 {
            return co_yield_from!(items(depth - 1));
        }
        SuspendAlways.await;
        co_yield!(format!("{:?}", pausing().await));
    }
    for depth in [0, 1, 100] {
        let (mut items, (wakes, waker)) = (items(depth), Wakes::with_waker());
        let polls = [(); 4].map(|()| poll(&mut items.next(), &waker));
        assert_eq!(polls, [Poll::Pending, Poll::Pending, Poll::Ready(Some("[1, 2, 3]".into())), Poll::Ready(None)]);
        assert_eq!(wakes.count(), 2);
    }
}

#[test]
fn the_items_of_a_coroutine_that_is_transferred_to_stay_its_own() {
    /// Has the promise of an async generator of another item type, and gives its handle away.
    struct Borrower(Handle<'static, <AsyncGenerator<'static, u32> as Coroutine<'static>>::Promise>);
    impl Coroutine<'static> for Borrower {
        type Promise = <AsyncGenerator<'static, u32> as Coroutine<'static>>::Promise;
        fn get_return_object(handle: Handle<'static, Self::Promise>) -> Self {
            Self(handle)
        }
    }
    #[coro]
    fn numbers() -> Borrower {
        co_yield_from!(nested(0));
    }
    #[coro]
    fn manual() -> Manual<'static> {
        co_yield!(5);
        6
    }
    #[coro]
    fn texts() -> AsyncGenerator<'static, String> {
        let mut manual = manual();
        (&mut manual.0).await;
        co_yield!(manual.latest().to_string());
        (&mut numbers().0).await;
    }
    assert_eq!(collect(texts()), ["5"]);
}

#[test]
fn a_generator_that_has_started_can_be_delegated_to() {
    #[coro]
    fn wrap(inner: SendAsyncGenerator<'static, u32>) -> SendAsyncGenerator<'static, u32> {
        co_yield_from!(inner);
    }
    let (mut items, mut seen) = (nested(50_000), Vec::new());
    while let Some(item) = block_on(items.next()) {
        seen.push(item);
        items = wrap(items);
    }
    assert!(seen.into_iter().eq((0..=50_000).rev().chain(1..=50_000)));
}

#[coro]
fn guarded(depth: usize, fails: bool) -> AsyncGenerator<'static, ()> {
    let _guard = Guard(["leaf", "middle", "root"][depth]);
    if depth > 0 {
        return co_yield_from!(guarded(depth - 1, fails));
    }
    co_yield!(());
    if fails {
        raise(7);
    }
}

#[test]
fn dropping_cancels_leaf_first() {
    let mut items = guarded(2, false);
    assert_eq!(block_on(items.next()), Some(()));
    drop(items);
    assert_eq!(logged(), "drop leaf, drop middle, drop root");
}

#[test]
fn a_panic_reaches_the_consumer_and_ends_the_stream() {
    let mut items = guarded(2, true);
    assert_eq!(block_on(items.next()), Some(()));
    assert_eq!(panic_of::<u32, _>(|| poll(&mut items.next(), Waker::noop())), 7);
    assert_eq!(logged(), "unwind leaf, unwind middle, unwind root");
    assert_eq!(block_on(items.next()), None);
}

#[test]
fn deep_delegation_finishes_and_cancels_on_a_small_stack() {
    const DEPTH: u32 = 200_000;
    let run = || [usize::MAX, DEPTH as usize].map(|limit| block_on(nested(DEPTH).take(limit).count()));
    assert_eq!(on_small_stack(run), [2 * DEPTH as usize + 1, DEPTH as usize]);
}
