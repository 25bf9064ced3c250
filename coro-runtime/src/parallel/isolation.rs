//! Keeps the panics of user code from async-task, which aborts if a future's destructor, an output's destructor or a
//! waker panics.

use crate::unwind::discard_panic;
use alloc::sync::Arc;
use alloc::task::Wake;
use core::ops::Deref;
use core::panic::AssertUnwindSafe;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use std::panic::catch_unwind;
use std::thread;

/// A value whose destructor's panic is discarded.
pub struct DropIsolated<T>(Option<T>);

impl<T> DropIsolated<T> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self(Some(value))
    }

    #[inline]
    pub fn into_inner(mut self) -> T {
        self.0.take().expect("only `into_inner` and `drop` take the value")
    }
}

impl<T> Deref for DropIsolated<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_ref().expect("only `into_inner` and `drop` take the value")
    }
}

impl<T> Drop for DropIsolated<T> {
    #[inline]
    fn drop(&mut self) {
        discard_panic(|| self.0 = None);
    }
}

impl Wake for DropIsolated<Waker> {
    fn wake(self: Arc<Self>) {
        discard_panic(|| Waker::wake_by_ref(&self));
    }
}

/// A waker that wakes `waker`, and never panics.
pub fn isolate_waker(waker: &Waker) -> Waker {
    Arc::new(DropIsolated::new(waker.clone())).into()
}

/// A task's output, or its panic.
pub type Outcome<T> = DropIsolated<thread::Result<T>>;

pin_project_lite::pin_project! {
    /// A future that never panics. A panic in its poll, or in its destructor once it has finished, is its outcome.
    pub struct IsolatedFuture<F> {
        #[pin]
        future: Option<F>,
    }

    impl<F> PinnedDrop for IsolatedFuture<F> {
        fn drop(this: Pin<&mut Self>) {
            discard_panic(|| this.project().future.set(None));
        }
    }
}

impl<F> IsolatedFuture<F> {
    #[inline]
    pub fn new(future: F) -> Self {
        Self { future: Some(future) }
    }
}

impl<F: Future> Future for IsolatedFuture<F> {
    type Output = Outcome<F::Output>;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let mut future = self.project().future;
        let poll = || {
            let output = future.as_mut().as_pin_mut().expect("a task was polled after it finished").poll(context);
            output.map(|output| {
                let output = DropIsolated::new(output);
                future.set(None);
                output.into_inner()
            })
        };
        match catch_unwind(AssertUnwindSafe(poll)) {
            Ok(polled) => polled.map(|output| DropIsolated::new(Ok(output))),
            Err(panic) => Poll::Ready(DropIsolated::new(Err(panic))),
        }
    }
}
