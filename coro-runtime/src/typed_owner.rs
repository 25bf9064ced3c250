//! What a handle and each built-in coroutine type hold.

use crate::frame::Owner;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::panic::{RefUnwindSafe, UnwindSafe};

/// Owns a frame whose promise is a `P`, which borrows for `'a`, and which is `Send` if `Threads` is.
pub(crate) struct TypedOwner<'a, P, Threads> {
    /// Never replaced, so the marker describes its frame.
    pub owner: Owner,
    marker: PhantomData<(&'a (), *mut P, Threads)>,
}

// SAFETY: `Threads` is `Send` only if the body, the allocator and what the promise keeps between runs
// are, and the frame is reached through this owner alone (F1).
unsafe impl<P, Threads: Send> Send for TypedOwner<'_, P, Threads> {}
// SAFETY: the header changes only under `&mut` (F1). A holder that shares the promise has a bound of its own.
unsafe impl<P, Threads: Sync> Sync for TypedOwner<'_, P, Threads> {}
impl<P, Threads> Unpin for TypedOwner<'_, P, Threads> {}
// A panic finishes the frame, so no broken local can be observed afterwards.
impl<P, Threads: UnwindSafe> UnwindSafe for TypedOwner<'_, P, Threads> {}
impl<P, Threads: RefUnwindSafe> RefUnwindSafe for TypedOwner<'_, P, Threads> {}

impl<P, Threads> Drop for TypedOwner<'_, P, Threads> {
    /// Makes the drop check keep all that the frame borrows alive; `owner` does the work.
    #[inline(always)]
    fn drop(&mut self) {}
}

impl<P, Threads> TypedOwner<'_, P, Threads> {
    /// # Safety
    /// The frame's promise must be a `P`, unless that is `Erased`. `'a` and `Threads` must describe what it holds.
    #[inline]
    pub unsafe fn new(owner: Owner) -> Self {
        Self { owner, marker: PhantomData }
    }

    #[inline]
    pub fn into_untyped(self) -> Owner {
        // SAFETY: the owner moves, and stays the only one (F1).
        unsafe { core::ptr::read(&ManuallyDrop::new(self).owner) }
    }

    #[inline]
    pub fn promise(&self) -> &P {
        // SAFETY: the promise is a `P` or `P` has no size, and this borrow keeps the frame (F1).
        unsafe { self.owner.promise() }
    }
}
