//! Coroutines with neither `std` nor a heap: `cargo run --manifest-path examples/no_std/Cargo.toml`.
//!
//! It has a panic handler and no global allocator, so it would not link if anything used `std` or
//! `alloc`. The C library starts it and prints for it.

#![no_std]
#![no_main]

use core::alloc::Allocator;
use core::ffi::c_int;
use core::future::poll_fn;
use core::pin::pin;
use core::task::{Context, Poll, Waker};
use coro_runtime::allocator::FixedBuffer;
use coro_runtime::{
    AsyncGenerator, Coroutine, Generator, Handle, Promise, Resumed, SuspendAlways, TwoWay, coro, stream,
};
use futures_core::Stream;

static FRAMES: FixedBuffer<2048> = FixedBuffer::new();

#[coro(alloc = FRAMES)]
fn samples(count: u32) -> Generator<'static, u32> {
    if count > 0 {
        co_yield_from!(samples(count - 1));
        co_yield!(count);
    }
}

/// Waits a tick for each sample.
#[coro(alloc = FRAMES)]
fn sensor() -> AsyncGenerator<'static, u32> {
    for sample in samples(4) {
        SuspendAlways.await;
        co_yield!(sample);
    }
}

/// Yields the total so far, and is answered with the next sample.
#[coro(alloc = FRAMES)]
fn accumulator() -> TwoWay<'static, u32, Option<u32>, u32> {
    let mut total = 0;
    while let Some(sample) = co_yield!(total) {
        total += sample;
    }
    total
}

#[coro(alloc = FRAMES)]
async fn measure() -> Resumed<u32, u32> {
    let (mut sensor, mut accumulator) = (sensor(), accumulator());
    let mut step = accumulator.start();
    while let Resumed::Yielded(_) = step {
        step = accumulator.resume(sensor.next().await);
    }
    step
}

/// A promise of our own. It names the buffer, so its functions need not.
#[derive(Default)]
struct Stepped;

struct Steps<'a>(Handle<'a, Stepped>);

impl<'a> Coroutine<'a> for Steps<'a> {
    type Promise = Stepped;

    fn get_return_object(handle: Handle<'a, Stepped>) -> Self {
        Self(handle)
    }
}

impl coro_runtime::AwaitAsIs for Stepped {}

impl Promise for Stepped {
    type Return = ();

    fn return_value(&self, (): ()) {}

    fn allocator() -> impl Allocator + Send + 'static {
        &FRAMES
    }
}

#[coro]
fn store(result: &mut Option<Resumed<u32, u32>>) -> Steps<'_> {
    *result = Some(measure().await);
}

/// Needs no allocator, as long as `sum` consumes it.
#[coro]
fn count_to(limit: u32) -> impl Iterator<Item = u32> {
    co_yield_from!(1..=limit);
}

/// Holds its frame and that of the stream by value, so it needs no allocator.
#[coro]
fn add_by_value() -> impl Future<Output = u32> {
    let mut total = 0;
    let totals = stream! {
        for await limit in stream! { yield 4; } {
            yield count_to(limit).sum::<u32>();
        }
    };
    let mut totals = pin!(totals);
    while let Some(sum) = poll_fn(|context| totals.as_mut().poll_next(context)).await {
        total += sum;
    }
    total
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // The buffer holds a few frames, so a thousand rounds need each to be freed.
    for _ in 0..1000 {
        let (mut result, mut resumes) = (None, 0);
        let Steps(mut handle) = store(&mut result);
        while !handle.done() {
            handle.resume();
            resumes += 1;
        }
        handle.destroy();
        assert_eq!((result, resumes), (Some(Resumed::Complete(10)), 5));
    }
    assert_eq!(pin!(measure()).poll(&mut Context::from_waker(Waker::noop())), Poll::Pending);
    assert_eq!(pin!(add_by_value()).poll(&mut Context::from_waker(Waker::noop())), Poll::Ready(10));
    system::print(c"the samples add up to 10");
    0
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    system::abort()
}

mod system {
    use core::ffi::{CStr, c_char, c_int};

    #[link(name = "c")]
    unsafe extern "C" {
        fn puts(text: *const c_char) -> c_int;
        pub safe fn abort() -> !;
    }

    pub fn print(text: &CStr) {
        // SAFETY: the text ends with a zero.
        unsafe { puts(text.as_ptr()) };
    }

    /// The prebuilt `core` of a hosted target names this, though nothing unwinds.
    #[unsafe(no_mangle)]
    extern "C" fn rust_eh_personality() {}
}
