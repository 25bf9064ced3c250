//! Each kind of coroutine is made, resumed and dropped on different threads.
//!
//! `.ci/threads` runs this module under ThreadSanitizer, so no test may depend on a lock of std's.

use crate::tree::{LEAF_COUNT, count_leaves};
use coro_runtime::allocator::FixedBuffer;
use coro_runtime::{Resumed, SendGenerator, SendTask, SendTwoWay, SuspendAlways, coro};
use std::cell::Cell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Barrier};
use std::task::{Context, Poll, Waker};
use std::thread;

fn elsewhere<T: Send>(action: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(action).join().unwrap())
}

/// Writes to its ancestors' locals between pauses.
#[coro]
fn descend(depth: u32, trail: &mut Vec<u32>) -> SendTask<'_, ()> {
    let mut own = vec![depth];
    SuspendAlways.await;
    if depth > 0 {
        descend(depth - 1, &mut own).await;
    }
    SuspendAlways.await;
    trail.append(&mut own);
}

#[test]
fn a_chain_of_tasks_is_polled_on_a_new_thread_each_time() {
    let mut trail = Vec::new();
    let mut task = elsewhere(|| descend(40, &mut trail));
    while elsewhere(|| Pin::new(&mut task).poll(&mut Context::from_waker(Waker::noop()))) == Poll::Pending {}
    elsewhere(|| drop(task));
    assert!(trail.into_iter().eq((0..=40).rev()));
}

#[test]
fn a_generator_is_pulled_and_cancelled_on_other_threads() {
    #[coro]
    fn count(from: u32, held: Arc<()>) -> SendGenerator<'static, Box<u32>> {
        co_yield!(Box::new(from));
        co_yield_from!(count(from + 1, held.clone()));
    }
    let held = Arc::new(());
    let mut items = count(0, held.clone());
    assert!((0..40).all(|expected| elsewhere(|| items.next()) == Some(Box::new(expected))));
    elsewhere(|| drop(items));
    assert_eq!(Arc::strong_count(&held), 1);
}

#[test]
fn a_two_way_coroutine_is_answered_from_other_threads() {
    #[coro]
    fn sum(count: u32) -> SendTwoWay<'static, u32, Cell<u32>, u32> {
        if count == 0 { 0 } else { co_yield!(count).get() + co_yield_from!(sum(count - 1)) }
    }
    let mut sum = sum(40);
    let mut step = sum.start();
    while let Resumed::Yielded(count) = step {
        step = elsewhere(|| sum.resume(Cell::new(count)));
    }
    assert_eq!(step, Resumed::Complete(820));
}

#[test]
fn threads_share_a_fixed_buffer() {
    static FRAMES: FixedBuffer<8192> = FixedBuffer::new();
    #[coro(alloc = FRAMES)]
    fn pair(n: u64) -> SendGenerator<'static, u64> {
        co_yield_from!([n, 1]);
    }
    static START: Barrier = Barrier::new(4);
    let work = || {
        START.wait();
        ((0..1000).flat_map(pair).sum::<u64>(), pair(1))
    };
    let threads = [(); 4].map(|()| thread::spawn(work));
    for thread in threads {
        let (sum, last) = thread.join().unwrap();
        assert_eq!(sum + last.sum::<u64>(), 500_502);
    }
}

#[test]
fn threads_take_tasks_and_streams_from_a_shared_queue() {
    // A spin lock, which ThreadSanitizer can see.
    let queue = spin::Mutex::new(VecDeque::from([(); 16].map(|()| count_leaves().into_send())));
    let pop_task = || queue.lock().pop_front();
    let work = || {
        let mut leaf_count = 0;
        while let Some(mut task) = pop_task() {
            match Pin::new(&mut task).poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(count) => leaf_count += count,
                Poll::Pending => queue.lock().push_back(task),
            }
            thread::yield_now();
        }
        leaf_count
    };
    let leaf_counts = thread::scope(|scope| [(); 4].map(|()| scope.spawn(work)).map(|worker| worker.join().unwrap()));
    assert_eq!(leaf_counts.iter().sum::<u32>(), 16 * 2 * LEAF_COUNT);
}

#[test]
fn an_async_fn_is_send_exactly_when_the_plain_one_is() {
    struct Probe<T>(T);
    impl<T: Send> Probe<T> {
        fn is_send(&self) -> bool {
            true
        }
    }
    trait Otherwise {
        fn is_send(&self) -> bool {
            false
        }
    }
    impl<T> Otherwise for Probe<T> {}

    macro_rules! compare {
        ($($send:literal: ($($name:ident: $type:ty)?) -> $output:ty $body:block)*) => {$({
            async fn plain($($name: $type)?) -> $output $body
            #[coro]
            async fn lowered($($name: $type)?) -> $output $body
            assert_eq!(Probe(plain($(<$type>::default())?)).is_send(), $send, "{}", stringify!($body));
            assert_eq!(Probe(lowered($(<$type>::default())?)).is_send(), $send, "{}", stringify!($body));
        })*};
    }
    use {coro_runtime::yield_now, std::rc::Rc};
    compare! {
        true: (cell: Cell<u8>) -> u8 { yield_now().await; cell.get() }
        true: () -> u8 { let value = *Rc::new(1); yield_now().await; value }
        true: () -> Rc<u8> { yield_now().await; Rc::new(1) }
        false: (_unused: Rc<u8>) -> u8 { 1 }
        false: () -> u8 { let held = Rc::new(1); yield_now().await; *held }
        false: (cell: Cell<u8>) -> u8 { let borrow = &cell; yield_now().await; borrow.get() }
    }
}
