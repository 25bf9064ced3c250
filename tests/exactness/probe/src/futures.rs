//! Futures that suspend once.

use std::cell::Cell;
use std::marker::PhantomPinned;
use std::pin::Pin;
use std::task::{Context, Poll};

/// The future returned by [`pause`]. It is `Unpin`.
#[must_use]
pub struct Pause {
    paused: bool,
}

/// Wakes its waker and returns `Pending` once, then is ready.
pub fn pause() -> Pause {
    Pause { paused: false }
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        if self.paused {
            return Poll::Ready(());
        }
        self.paused = true;
        cx.waker().wake_by_ref();
        Poll::Pending
    }
}

/// The future returned by [`later`]. It is not `Unpin`, and panics if moved between polls.
#[must_use]
pub struct Later<T> {
    value: Cell<Option<T>>,
    first_address: Cell<Option<usize>>,
    _pinned: PhantomPinned,
}

/// Pauses once, then returns `value`.
pub fn later<T>(value: T) -> Later<T> {
    Later { value: Cell::new(Some(value)), first_address: Cell::new(None), _pinned: PhantomPinned }
}

impl<T> Future for Later<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let address = std::ptr::from_ref::<Self>(&self).addr();
        let Some(first_address) = self.first_address.replace(Some(address)) else {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        };
        assert!(first_address == address, "a pinned future was moved");
        Poll::Ready(self.value.take().expect("polled after completion"))
    }
}
