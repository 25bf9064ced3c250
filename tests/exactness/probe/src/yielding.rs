//! What an `async fn` needs once it is rewritten as a generator.

use coro_runtime::{AwaitAsIs, Awaiter, Coroutine, Handle, Promise, SuspendAlways, YieldValue};
use std::cell::Cell;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// A generator that yields `()` and ends with a `T`. As a future, it is pending once for each yield.
pub struct Yielding<'a, T>(Handle<'a, Outcome<T>>);

/// The promise of [`Yielding`].
pub struct Outcome<T>(Cell<Option<T>>);

impl<T> Default for Outcome<T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<'a, T: 'a> Coroutine<'a> for Yielding<'a, T> {
    type Promise = Outcome<T>;

    fn get_return_object(handle: Handle<'a, Outcome<T>>) -> Self {
        Self(handle)
    }
}

impl<T> Promise for Outcome<T> {
    type Return = T;

    fn initial_suspend(&self) -> impl Awaiter {
        SuspendAlways
    }

    fn return_value(&self, value: T) {
        self.0.set(Some(value));
    }

    fn final_suspend(&self) -> impl Awaiter {
        SuspendAlways
    }
}

impl<T> YieldValue<()> for Outcome<T> {
    type Output = ();

    fn yield_value(&self, (): ()) -> impl Awaiter<Output = ()> {
        SuspendAlways
    }
}

/// For the awaits that macros hide, which the rewrite cannot see.
impl<T> AwaitAsIs for Outcome<T> {}

impl<T> Future for Yielding<'_, T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        if self.0.poll(context.waker()).is_ready() && !self.0.done() {
            context.waker().wake_by_ref();
        }
        self.0.promise().and_then(|outcome| outcome.0.take()).map_or(Poll::Pending, Poll::Ready)
    }
}

/// A future that a generator polls between its yields.
pub struct Polled<F>(Pin<Box<F>>);

impl<F: Future> Polled<F> {
    /// Pins the future.
    pub fn new(future: impl IntoFuture<IntoFuture = F>) -> Self {
        Self(Box::pin(future.into_future()))
    }

    /// Polls it once.
    pub fn poll_once(&mut self) -> Option<F::Output> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => Some(output),
            Poll::Pending => None,
        }
    }
}
