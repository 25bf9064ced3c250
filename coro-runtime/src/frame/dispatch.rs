//! How an owner calls its root frame: through the vtable, or directly.

use super::{FrameRef, StackBase, Step, Usual, Why, trampoline};
use core::task::Waker;

pub trait Dispatch: Copy {
    /// # Safety
    /// As for [`trampoline::run`], and `self` must accept `root`.
    unsafe fn run<R>(self, root: FrameRef, waker: &Waker, usual: Usual, then: impl FnOnce(Why, FrameRef) -> R) -> R;
}

/// Accepts any frame, and calls it through its vtable.
#[derive(Clone, Copy)]
pub struct Dynamic;

impl Dispatch for Dynamic {
    #[inline(always)]
    unsafe fn run<R>(self, root: FrameRef, waker: &Waker, usual: Usual, then: impl FnOnce(Why, FrameRef) -> R) -> R {
        // SAFETY: the caller's conditions.
        unsafe { trampoline::run(root, waker, usual, then) }
    }
}

/// Accepts the frames that the closure `F` can resume, if they have no handle and their promise lets a panic continue.
#[derive(Clone, Copy)]
pub struct Static<F>(pub F);

/// The arguments of [`VTable::resume`](super::VTable), with the rights that it needs.
pub struct Resumption<'w> {
    pub(crate) frame: FrameRef,
    pub(crate) waker: &'w Waker,
    pub(crate) stack_base: StackBase,
}

impl<F: Copy + FnOnce(Resumption<'_>) -> Step> Dispatch for Static<F> {
    #[inline(always)]
    unsafe fn run<R>(self, root: FrameRef, waker: &Waker, _: Usual, then: impl FnOnce(Why, FrameRef) -> R) -> R {
        // SAFETY: the caller's conditions. Only a handle can be the target of a transfer.
        unsafe {
            trampoline::run_static(
                root,
                waker,
                #[inline(always)]
                || (self.0)(Resumption { frame: root, waker, stack_base: StackBase::get_current() }),
                then,
            )
        }
    }
}
