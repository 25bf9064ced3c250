//! Ownership of a frame.

use super::{Dispatch, Dynamic, FrameRef, Usual, Why, trampoline};
use core::ops::Deref;
use core::task::Waker;

/// The one owner of a frame (F1), with its types erased unless `D` calls it directly.
pub struct Owner<D: Dispatch = Dynamic>(FrameRef, D);

impl Owner {
    /// # Safety
    /// `frame` must be an initialised root with no other owner, and the result must not outlive
    /// what the frame borrows.
    #[inline]
    pub unsafe fn new(frame: FrameRef) -> Self {
        Self(frame, Dynamic)
    }
}

impl<D: Dispatch> Owner<D> {
    /// # Safety
    /// As for [`new`](Owner::new), and `dispatch` must accept `frame`.
    #[inline(always)]
    pub unsafe fn with_dispatch(frame: FrameRef, dispatch: D) -> Self {
        Self(frame, dispatch)
    }

    /// Runs the chain's leaf until the root finishes, or the leaf pauses or waits.
    #[inline(always)]
    pub fn run(&mut self, waker: &Waker) -> Why {
        self.run_then(waker, Usual::Pause, |why, _| why)
    }

    /// As [`run`](Self::run). `then` is compiled apart for a leaf that stops for the `usual` reason.
    #[inline(always)]
    pub fn run_then<R>(&mut self, waker: &Waker, usual: Usual, then: impl FnOnce(Why, FrameRef) -> R) -> R {
        // SAFETY: this is the root's owner, borrowed mutably (F1).
        unsafe { self.1.run(self.0, waker, usual, then) }
    }

    /// Writes the `Debug` form of a coroutine type called `name`.
    pub fn describe(&self, name: &str, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct(name);
        self.add_debug_fields(&mut fields);
        fields.field("done", &self.finished()).finish()
    }
}

impl<D: Dispatch> Deref for Owner<D> {
    type Target = FrameRef;

    #[inline]
    fn deref(&self) -> &FrameRef {
        &self.0
    }
}

impl<D: Dispatch> Drop for Owner<D> {
    #[inline]
    fn drop(&mut self) {
        let root = self.0;
        // SAFETY: the owner frees the frame, once (F1), after the frames below it (F4).
        unsafe { if root.link.get() == root { (root.vtable.destroy)(root) } else { destroy_chain(root) } }
    }
}

/// # Safety
/// As for dropping the owner of `root`.
#[cold]
unsafe fn destroy_chain(root: FrameRef) {
    if root.stranded() {
        return;
    }
    let _destroy = core::mem::DropGuard::new((), |()| {
        // SAFETY: the frames below have been cancelled, even if one of them panicked (F4).
        unsafe { (root.vtable.destroy)(root) }
    });
    if !root.finished() {
        // SAFETY: the caller has the owner's rights (F1). A frame that its parent drops is finished
        // or was never linked, so `root` is a root here (F5).
        unsafe { trampoline::cancel_up_to(root, root) }
    }
}
