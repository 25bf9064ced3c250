//! A log, a promise whose hooks write to it, and small probes.

use coro_runtime::{AwaitAsIs, Awaiter, Caller, Coroutine, Handle, Promise, Resumer, Suspend, YieldValue};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};

thread_local!(static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

pub fn log(event: impl ToString) {
    LOG.with_borrow_mut(|log| log.push(event.to_string()));
}

/// What this thread has logged since the last call, with commas between the events.
pub fn logged() -> String {
    LOG.take().join(", ")
}

/// Logs its drop, and whether that was during a panic.
pub struct Guard(pub &'static str);

impl Drop for Guard {
    fn drop(&mut self) {
        log(format_args!("{} {}", if std::thread::panicking() { "unwind" } else { "drop" }, self.0));
    }
}

/// Panics with a number, and prints nothing.
pub fn raise(payload: u32) {
    std::panic::resume_unwind(Box::new(payload))
}

/// Raises its number when dropped.
pub struct Bomb(pub u32);

impl Drop for Bomb {
    fn drop(&mut self) {
        raise(self.0);
    }
}

/// The payload with which `action` panics.
#[track_caller]
pub fn panic_of<P: 'static, T>(action: impl FnOnce() -> T) -> P {
    *catch_unwind(AssertUnwindSafe(action)).err().expect("no panic").downcast().expect("another payload")
}

pub fn on_small_stack<T: Send + 'static>(test: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(256 * 1024).spawn(test).unwrap().join().unwrap()
}

/// Counts its wakes.
#[derive(Default)]
pub struct Wakes(AtomicUsize);

impl Wakes {
    pub fn with_waker() -> (Arc<Self>, Waker) {
        let wakes = Arc::new(Self::default());
        (wakes.clone(), wakes.into())
    }

    pub fn count(&self) -> usize {
        self.0.load(SeqCst)
    }
}

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, SeqCst);
    }
}

pub fn poll<F: Future + Unpin>(future: &mut F, waker: &Waker) -> Poll<F::Output> {
    Pin::new(future).poll(&mut Context::from_waker(waker))
}

/// Suspends if it holds `true`.
pub struct SuspendIf(pub bool);

impl Awaiter for SuspendIf {
    type Output = ();

    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_> {
        if self.0 { Suspend::Yes } else { Suspend::No }
    }

    fn await_resume(self: Pin<&mut Self>) {}
}

/// An awaiter that leaves its resumer here.
#[derive(Default)]
pub struct Gate(Cell<Option<Resumer>>);

impl Gate {
    #[track_caller]
    pub fn resumer(&self) -> Resumer {
        self.0.take().expect("nothing waits at the gate")
    }
}

impl Awaiter for &Gate {
    type Output = ();

    fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
        self.0.set(Some(caller.resumer()));
        Suspend::Yes
    }

    fn await_resume(self: Pin<&mut Self>) {}
}

/// A coroutine that is driven by hand. `LAZY` is its initial suspension, and `KEPT` its final one.
pub struct Manual<'a, const LAZY: bool = true, const KEPT: bool = true>(pub Handle<'a, Latest<LAZY, KEPT>>);

pub type Eager<'a> = Manual<'a, false>;

/// Holds the last number that was yielded or returned. It lets a panic go on.
#[derive(Default)]
pub struct Latest<const LAZY: bool, const KEPT: bool>(pub Cell<u32>);

impl<const LAZY: bool> Manual<'_, LAZY> {
    pub fn latest(&self) -> u32 {
        self.0.promise().unwrap().0.get()
    }
}

impl<'a, const LAZY: bool, const KEPT: bool> Coroutine<'a> for Manual<'a, LAZY, KEPT> {
    type Promise = Latest<LAZY, KEPT>;

    fn get_return_object(handle: Handle<'a, Self::Promise>) -> Self {
        Self(handle)
    }
}

impl<const LAZY: bool, const KEPT: bool> AwaitAsIs for Latest<LAZY, KEPT> {}

impl<const LAZY: bool, const KEPT: bool> Promise for Latest<LAZY, KEPT> {
    type Return = u32;

    fn initial_suspend(&self) -> impl Awaiter {
        SuspendIf(LAZY)
    }

    fn return_value(&self, value: u32) {
        self.0.set(value);
    }

    fn final_suspend(&self) -> impl Awaiter {
        SuspendIf(KEPT)
    }
}

impl<const LAZY: bool, const KEPT: bool> YieldValue<u32> for Latest<LAZY, KEPT> {
    type Output = ();

    fn yield_value(&self, value: u32) -> impl Awaiter<Output = ()> {
        self.0.set(value);
        SuspendIf(true)
    }
}

/// As [`Manual`], but every hook is logged, and a panic ends in the promise.
pub struct Traced<'a, const LAZY: bool = true, const KEPT: bool = true>(pub Handle<'a, Tracer<LAZY, KEPT>>);

pub struct Tracer<const LAZY: bool, const KEPT: bool>(#[expect(dead_code, reason = "it logs the drop")] Guard);

impl<const LAZY: bool, const KEPT: bool> Default for Tracer<LAZY, KEPT> {
    fn default() -> Self {
        log("promise");
        Self(Guard("promise"))
    }
}

impl<'a, const LAZY: bool, const KEPT: bool> Coroutine<'a> for Traced<'a, LAZY, KEPT> {
    type Promise = Tracer<LAZY, KEPT>;

    fn get_return_object(handle: Handle<'a, Self::Promise>) -> Self {
        log("return object");
        Self(handle)
    }
}

impl<const LAZY: bool, const KEPT: bool> AwaitAsIs for Tracer<LAZY, KEPT> {}

impl<const LAZY: bool, const KEPT: bool> Promise for Tracer<LAZY, KEPT> {
    type Return = u32;

    fn initial_suspend(&self) -> impl Awaiter {
        log("initial");
        SuspendIf(LAZY)
    }

    fn return_value(&self, value: u32) {
        log(format_args!("return {value}"));
    }

    fn unhandled_exception(&self, panic: Box<dyn Any + Send>) {
        log(format_args!("caught {}", panic.downcast::<u32>().unwrap()));
    }

    fn final_suspend(&self) -> impl Awaiter {
        log("final");
        SuspendIf(KEPT)
    }
}

/// Expands `$tests!(LOWERING)` in one module for each lowering.
macro_rules! in_both_lowerings {
    ($tests:ident) => {
        mod explicit {
            use super::*;
            $tests!("explicit");
        }

        mod native {
            use super::*;
            $tests!("native");
        }
    };
}

pub(crate) use in_both_lowerings;
