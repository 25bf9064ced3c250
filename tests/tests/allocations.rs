//! What coroutines take from the global heap.

use coro_runtime::allocator::FixedBuffer;
use coro_runtime::{Generator, SuspendAlways, Task, coro};
use futures::{Stream, StreamExt};
use std::alloc::{AllocError, Allocator, Global};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::pin::pin;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};
use std::task::{Context, Poll, Waker};

/// Counts for each thread, since the tests run side by side.
struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// Where this thread counts the bytes that it allocates, less those that it frees.
    static ACCOUNT: Cell<Option<&'static AtomicIsize>> = const { Cell::new(None) };
}

// SAFETY: the blocks are `System`'s.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        ACCOUNT.get().map(|bytes| bytes.fetch_add(layout.size().cast_signed(), SeqCst));
        // SAFETY: the caller's conditions are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        ACCOUNT.get().map(|bytes| bytes.fetch_sub(layout.size().cast_signed(), SeqCst));
        // SAFETY: the caller's conditions are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The `lifecycle` feature allocates when it first sees a function, so that must not be counted.
fn introduce<C>(call: impl FnOnce() -> C) {
    if cfg!(feature = "lifecycle") {
        call();
    }
}

fn allocations(action: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    action();
    ALLOCATIONS.get() - before
}

/// Opens an account for this thread.
fn account() -> &'static AtomicIsize {
    let bytes = Box::leak(Box::default());
    ACCOUNT.set(Some(bytes));
    bytes
}

fn spin<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}

#[coro]
async fn fibonacci(n: u64) -> u64 {
    SuspendAlways.await;
    if n < 2 { n } else { fibonacci(n - 1).await + fibonacci(n - 2).await }
}

#[coro]
fn countdown(n: u32) -> Generator<'static, u32> {
    co_yield!(n);
    if n > 0 {
        co_yield_from!(countdown(n - 1));
    }
}

#[test]
fn a_warm_call_allocates_nothing() {
    let calls = || assert_eq!((spin(fibonacci(15)), countdown(100).count()), (610, 101));
    assert_ne!(allocations(calls), 0);
    assert_eq!(allocations(calls), 0);
}

#[test]
fn a_frame_by_value_and_an_unstarted_fold_allocate_nothing() {
    #[coro(alloc = Global)]
    fn count_up(limit: u32) -> impl Iterator<Item = u32> {
        co_yield_from!(0..limit);
    }
    #[coro]
    fn stream_sum(limit: u32) -> impl Stream<Item = u32> {
        SuspendAlways.await;
        co_yield!(count_up(limit).sum());
    }
    #[coro]
    fn await_sum(limit: u32) -> impl Future<Output = Option<u32>> {
        pin!(coro_runtime::stream! { co_yield_from!(stream_sum(limit)); }).next().await
    }
    #[coro(alloc = Global)]
    fn await_unpinned() -> impl Future<Output = ()> + Unpin {}
    introduce(|| (spin(await_sum(0)), spin(await_unpinned())));
    assert_eq!(allocations(|| assert_eq!(spin(await_sum(5)), Some(10))), 0);
    assert_eq!(allocations(|| drop((count_up(5), await_unpinned()))), 0);
    assert_eq!(allocations(|| assert_eq!(count_up(5).nth(4), Some(4))), 1);
    assert_eq!(allocations(|| spin(await_unpinned())), 1);
}

#[test]
fn a_fixed_buffer_never_uses_the_heap() {
    static FRAMES: FixedBuffer<1024> = FixedBuffer::new();

    #[coro(alloc = FRAMES)]
    async fn nested(depth: u32) -> u32 {
        if depth == 0 { 0 } else { nested(depth - 1).await + 1 }
    }
    introduce(|| nested(0));
    assert_eq!(allocations(|| assert_eq!(spin(nested(5)), 5)), 0);
}

#[test]
fn a_users_allocator_gives_each_frame_and_gets_it_back() {
    thread_local!(static GIVEN_AND_LIVE: Cell<(usize, usize)> = const { Cell::new((0, 0)) });

    struct Audited;

    // SAFETY: the blocks are `Global`'s.
    unsafe impl Allocator for Audited {
        fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
            GIVEN_AND_LIVE.with(|counts| counts.update(|(frames, bytes)| (frames + 1, bytes + layout.size())));
            Global.allocate(layout)
        }

        unsafe fn deallocate(&self, frame: NonNull<u8>, layout: Layout) {
            GIVEN_AND_LIVE.with(|counts| counts.update(|(frames, bytes)| (frames, bytes - layout.size())));
            // SAFETY: the caller's conditions are the same.
            unsafe { Global.deallocate(frame, layout) }
        }
    }

    #[coro(alloc = Audited)]
    fn nested(depth: u32) -> Task<'static, u32> {
        if depth == 0 { 0 } else { nested(depth - 1).await + 1 }
    }
    introduce(|| nested(0));
    GIVEN_AND_LIVE.take();
    assert_eq!(allocations(|| assert_eq!(spin(nested(9)), 9)), 10);
    assert_eq!(GIVEN_AND_LIVE.get(), (10, 0));
}

const BURST: usize = 200_000;
const KEPT_AT_MOST: isize = 256 * 1024;

#[test]
fn the_pool_gives_memory_back_after_a_burst() {
    introduce(|| fibonacci(0));
    let bytes = account();
    let burst: Vec<_> = (0..BURST).map(|_| fibonacci(0)).collect();
    assert!(bytes.load(SeqCst) > 10 * KEPT_AT_MOST);
    drop(burst);
    assert!(bytes.load(SeqCst) <= KEPT_AT_MOST);
}

#[test]
fn a_thread_that_only_frees_keeps_little_and_nothing_once_it_ends() {
    // What a thread allocates and frees for its own sake.
    const SLACK: isize = 4096;
    introduce(|| fibonacci(0));
    let bytes = account();
    let burst: Vec<_> = (0..BURST).map(|_| fibonacci(0)).collect();
    let frees = std::thread::spawn(move || {
        ACCOUNT.set(Some(bytes));
        drop(burst);
        bytes.load(SeqCst)
    });
    assert!((SLACK..KEPT_AT_MOST + SLACK).contains(&frees.join().unwrap()));
    assert!(bytes.load(SeqCst) < SLACK);
}

#[test]
fn a_coroutine_that_is_held_by_value_allocates_nothing() {
    #[coro]
    fn count_down(from: u32) -> impl Iterator<Item = u32> + Clone {
        co_yield!(from);
        co_yield_from!((0..from).rev());
    }
    let fork_and_sum = || {
        let mut numbers = count_down(4);
        numbers.nth(1);
        assert_eq!(numbers.clone().chain(numbers).sum::<u32>(), 6);
    };
    assert_eq!(allocations(fork_and_sum), 0);
}
