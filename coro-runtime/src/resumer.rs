//! The token that ends one suspension.
//!
//! A coroutine that waits for a token has a [`Signal`] as its child. So a poll reaches the signal
//! and not the coroutine, and frames need no room for a token that most never take.

use crate::frame::{FrameRef, Header, StackBase, Step, VTable, Why};
use alloc::sync::Arc;
use atomic_waker::AtomicWaker;
use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicBool, Ordering};
use core::task::Waker;

/// Lets a suspended coroutine go on. It may be stored, cloned and sent to other threads.
///
/// It belongs to one suspension: using it late, twice or after the coroutine is gone does nothing.
/// See [`Awaiter`](crate::Awaiter) for an example.
#[derive(Clone)]
pub struct Resumer(Arc<Shared>);

impl Resumer {
    /// Wakes whoever last polled the coroutine, and lets its next poll pass the suspension.
    pub fn resume(&self) {
        self.0.fired.store(true, Ordering::Release);
        self.0.waker.wake();
    }
}

impl core::fmt::Debug for Resumer {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Resumer").field("fired", &self.0.fired).finish()
    }
}

#[repr(C)]
struct Shared {
    header: UnsafeCell<MaybeUninit<Header>>,
    fired: AtomicBool,
    waker: AtomicWaker,
}

// SAFETY: only the owner of the chain touches `header` (F1), which has no destructor.
unsafe impl Send for Shared {}
// SAFETY: as above.
unsafe impl Sync for Shared {}

/// The coroutine's end of a token.
pub(crate) struct Signal(Arc<Shared>);

impl Signal {
    pub fn new() -> Self {
        let header = UnsafeCell::new(MaybeUninit::uninit());
        Self(Arc::new(Shared { header, fired: AtomicBool::new(false), waker: AtomicWaker::new() }))
    }

    pub fn resumer(&self) -> Resumer {
        Resumer(self.0.clone())
    }

    /// A root that must be linked at once. It has no owner: it frees itself when it leaves its chain.
    pub fn into_frame(self) -> FrameRef {
        // SAFETY: `Shared` starts with the header (F2), and the count given up here keeps it allocated.
        unsafe {
            let shared = NonNull::new_unchecked(Arc::into_raw(self.0).cast_mut());
            let frame = FrameRef::new(shared);
            shared.cast().write(Header::new(frame, &VTABLE));
            frame
        }
    }

    /// Ends the wait of `root`, if its leaf waits for a token.
    ///
    /// # Safety
    /// The caller must have the rights of the owner of `root` (F1).
    #[inline]
    pub unsafe fn force(root: FrameRef) {
        let leaf = root.link.get();
        if leaf.vtable.function.is_none() {
            root.link.set(leaf.link.get());
            // SAFETY: only signals have no function, and this one has left its chain.
            unsafe { release(leaf) }
        }
    }
}

static VTABLE: VTable = VTable {
    resume,
    cancel: release,
    destroy: |_| unreachable!("a signal has no owner"),
    #[cfg(feature = "std")]
    panicked: |_, _| unreachable!("a signal is neither a root nor transferred to"),
    #[cfg(feature = "std")]
    is_in_async_block: |_| false,
    closed: false,
    function: None,
};

/// # Safety
/// `frame` must be a signal, and the leaf of its chain.
unsafe fn resume(frame: FrameRef, waker: &Waker, _: StackBase) -> Step {
    // SAFETY: the chain's count keeps the signal allocated.
    let shared = unsafe { frame.cast::<Shared>().as_ref() };
    // Registering first means that no wake is lost between the two.
    shared.waker.register(waker);
    if !shared.fired.load(Ordering::Acquire) {
        return frame.step(Why::Waiting);
    }
    // Its destructor may panic, which must find the signal still allocated.
    drop(shared.waker.take());
    let parent = frame.link.get();
    // SAFETY: the step takes the signal out of its chain (F3).
    unsafe { release(frame) };
    parent.step(Why::Linked)
}

/// # Safety
/// `frame` must be a signal that is not used again.
unsafe fn release(frame: FrameRef) {
    // SAFETY: this is the count that `into_frame` gave up.
    let shared = unsafe { Arc::from_raw(frame.cast::<Shared>().as_ptr()) };
    drop(shared.waker.take());
}
