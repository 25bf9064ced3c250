//! Counts the futures that wait for another thread, so that a simulation can tell such a wait from a deadlock.

use crate::thread_state::with_state;
use alloc::sync::Arc;
use alloc::task::Wake;
use core::cell::RefCell;
use core::mem::ManuallyDrop;
use core::sync::atomic::{Ordering, fence};
use core::task::{Context, Waker};

std::thread_local! {
    /// Set while a [`WaitCounter`] exists. Each counted waker holds a clone.
    static TOKEN: ManuallyDrop<RefCell<Option<Arc<()>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Counts the waits that start on this thread while it exists.
pub(crate) struct WaitCounter(Arc<()>);

impl WaitCounter {
    pub fn new() -> Self {
        Self(with_state(&TOKEN, |token| token.borrow_mut().insert(Arc::new(())).clone()))
    }

    /// If this is `false`, the wakes that ended the waits are visible to this thread.
    pub fn has_waits(&self) -> bool {
        // `TOKEN` and `self` hold one reference each.
        let has_waits = Arc::strong_count(&self.0) > 2;
        fence(Ordering::Acquire);
        has_waits
    }
}

impl Drop for WaitCounter {
    fn drop(&mut self) {
        with_state(&TOKEN, RefCell::take);
    }
}

struct CountedWaker {
    waker: Waker,
    _token: Arc<()>,
}

impl Wake for CountedWaker {
    fn wake(self: Arc<Self>) {
        self.waker.wake_by_ref();
    }
}

/// Calls `poll`, which registers a waker for another thread. The wait counts until that waker is consumed or dropped.
#[inline]
pub(crate) fn poll<R>(context: &mut Context<'_>, poll: impl FnOnce(&mut Context<'_>) -> R) -> R {
    let Some(_token) = with_state(&TOKEN, |token| token.borrow().clone()) else { return poll(context) };
    poll(&mut Context::from_waker(&Arc::new(CountedWaker { waker: context.waker().clone(), _token }).into()))
}
