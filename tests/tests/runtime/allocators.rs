//! The pool and the fixed buffer. What they take from the heap is counted in `../allocations.rs`.

use crate::support::{Guard, logged, panic_of, poll};
use coro_runtime::allocator::FixedBuffer;
use coro_runtime::{Awaiter, Coroutine, Generator, Handle, Promise, SuspendAlways, SuspendNever, Task, block_on, coro};
use std::alloc::{Allocator, System};
use std::cell::RefCell;
use std::sync::Arc;
use std::task::Waker;

#[test]
fn a_full_buffer_panics_with_the_function_and_the_sizes() {
    static FRAMES: FixedBuffer<1000> = FixedBuffer::new();

    #[coro(alloc = FRAMES)]
    fn bulky(_parameter: Guard, bytes: [u8; 600]) -> Generator<'static, u8> {
        co_yield!(bytes[599]);
    }
    let mut first = bulky(Guard("first"), [1; 600]);
    let free = FRAMES.get_free_bytes();
    let message: String = panic_of(|| bulky(Guard("second"), [2; 600]));
    let numbers: Vec<usize> = message.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok()).collect();
    assert!(message.contains("bulky") && numbers.contains(&free) && numbers.contains(&1000), "{message}");
    assert!(numbers.iter().any(|frame| (600..=1000 - free).contains(frame)), "{message}");
    assert_eq!((logged().as_str(), first.next()), ("unwind second", Some(1)));
    drop(first);
    assert!(bulky(Guard("third"), [3; 600]).eq([3]));
}

#[test]
fn a_failing_allocator_is_named_in_the_panic() {
    static FRAMES: FixedBuffer<32> = FixedBuffer::new();

    #[coro(alloc = Box::new(&FRAMES))]
    async fn get_answer() -> [u8; 64] {
        [0; 64]
    }

    let message: String = panic_of(get_answer);
    assert!(message.contains("`get_answer`") && message.contains("Box<&"), "{message}");
}

#[test]
fn a_frame_keeps_its_allocator_alive_until_it_is_freed() {
    #[coro(alloc = allocator.clone())]
    async fn borrow_allocator(allocator: &Arc<System>) {
        let _ = allocator;
    }

    let allocator = Arc::new(System);
    let task = borrow_allocator(&allocator);
    assert_eq!(Arc::strong_count(&allocator), 2);
    drop(task);
    assert_eq!(Arc::strong_count(&allocator), 1);
    std::mem::forget(borrow_allocator(&allocator));
    assert_eq!(Arc::strong_count(&allocator), 2);
}

#[test]
fn a_buffer_takes_frames_back_in_any_order_and_from_any_thread() {
    static FRAMES: FixedBuffer<4096> = FixedBuffer::new();

    #[coro(alloc = FRAMES)]
    async fn nested(depth: u32) -> u32 {
        SuspendAlways.await;
        if depth == 0 { 0 } else { nested(depth - 1).await + 1 }
    }
    let empty = FRAMES.get_free_bytes();
    let [first, mut second, third] = [1, 2, 3].map(nested);
    (0..2).for_each(|_| assert!(poll(&mut second, Waker::noop()).is_pending()));
    assert!(FRAMES.get_free_bytes() < empty);
    drop(second);
    assert_eq!(std::thread::spawn(|| block_on(first)).join().unwrap() + block_on(third), 4);
    assert_eq!(FRAMES.get_free_bytes(), empty);
}

#[test]
fn a_function_overrides_the_allocator_of_its_promise() {
    static OF_PROMISE: FixedBuffer<512> = FixedBuffer::new();
    static OF_FUNCTION: FixedBuffer<512> = FixedBuffer::new();

    struct Buffered(Handle<'static, InBuffer>);

    #[derive(Default)]
    struct InBuffer;

    impl Coroutine<'static> for Buffered {
        type Promise = InBuffer;

        fn get_return_object(handle: Handle<'static, InBuffer>) -> Self {
            Self(handle)
        }
    }

    impl Promise for InBuffer {
        type Return = ();

        fn return_value(&self, (): ()) {}

        fn final_suspend(&self) -> impl Awaiter {
            SuspendNever
        }

        fn allocator() -> impl Allocator + Send + 'static {
            &OF_PROMISE
        }
    }

    #[coro]
    fn plain() -> Buffered {}

    #[coro(alloc = OF_FUNCTION)]
    fn overriding() -> Buffered {}

    let empty = OF_PROMISE.get_free_bytes();
    let in_use = || [&OF_PROMISE, &OF_FUNCTION].map(|buffer| buffer.get_free_bytes() < empty);
    let mut coroutine = plain();
    assert_eq!(in_use(), [true, false]);
    coroutine.0.resume();
    let _other = overriding();
    assert_eq!(in_use(), [false, true]);
}

#[test]
fn frames_honour_any_size_and_alignment() {
    #[derive(Default)]
    #[repr(align(32))]
    struct Wide(#[expect(dead_code, reason = "it gives a size")] u8);

    #[derive(Default)]
    #[repr(align(4096))]
    struct Page(#[expect(dead_code, reason = "it gives a size")] u8);

    #[coro]
    fn holds<T: Default + 'static, const N: usize>(fill: u8) -> Task<'static, T> {
        let (value, bytes) = (T::default(), [fill; N]);
        let address = &raw const value;
        SuspendAlways.await;
        assert!(address.is_aligned() && bytes == [fill; N]);
        value
    }
    fn check<T: Default + 'static, const N: usize>() {
        let mut tasks: Vec<_> = (0..8).map(holds::<T, N>).collect();
        tasks.iter_mut().for_each(|task| assert!(poll(task, Waker::noop()).is_pending()));
        tasks.iter_mut().for_each(|task| assert!(poll(task, Waker::noop()).is_ready()));
    }
    for _ in 0..2 {
        check::<(), 0>();
        check::<u128, 1>();
        check::<Wide, 17>();
        check::<Page, 100>();
        check::<u8, 2000>();
        check::<u8, 65536>();
    }
}

#[test]
fn frames_are_made_and_freed_while_a_thread_ends() {
    #[coro]
    fn digits() -> Generator<'static, u8> {
        co_yield_from!(0..10);
    }

    struct Late(Vec<Generator<'static, u8>>);

    impl Drop for Late {
        fn drop(&mut self) {
            self.0.push(digits());
            assert_eq!(self.0.drain(..).flatten().count(), 20);
        }
    }

    thread_local! {
        static BEFORE: RefCell<Late> = const { RefCell::new(Late(Vec::new())) };
        static AFTER: RefCell<Late> = const { RefCell::new(Late(Vec::new())) };
    }
    // One is set up before the pool and one after, so that one of them outlives it.
    let thread = std::thread::spawn(|| {
        BEFORE.with_borrow_mut(|late| late.0.push(digits()));
        drop(digits());
        AFTER.with_borrow_mut(|late| late.0.push(digits()));
    });
    thread.join().unwrap();
}
