//! The hidden type of an opaque coroutine.

use super::storage::{Inline, Pooled, Storage};
use super::unstarted::Start;
use crate::__private::Type;
use crate::async_generator::AsyncGeneratorPromise;
use crate::frame::Owner;
use crate::generator::GeneratorPromise;
use crate::task::TaskPromise;
use core::fmt::{self, Debug, Formatter};
use core::iter::FusedIterator;
use core::mem::ManuallyDrop;
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::pin::{Pin, pin};
use core::task::{Context, Poll};
use futures_core::{FusedFuture, FusedStream, Stream};

/// A coroutine whose promise is a `P` and whose frame is in an `S`. `F` is the body's future, which
/// has the lifetimes and the auto traits of what the frame holds.
#[must_use = "a coroutine does nothing unless it is iterated, awaited or polled"]
pub struct OpaqueCoroutine<P, S, F> {
    storage: S,
    _types: Type<(P, F)>,
}

/// The promise of a built-in coroutine type.
pub trait OpaquePromise {
    /// What it yields, and may hold between two resumptions.
    type Item;
    const TYPE_NAME: &str;
}

impl<T> OpaquePromise for GeneratorPromise<T> {
    type Item = T;
    const TYPE_NAME: &str = "Iterator";
}

impl<T> OpaquePromise for AsyncGeneratorPromise<T> {
    type Item = T;
    const TYPE_NAME: &str = "Stream";
}

impl<T> OpaquePromise for TaskPromise<T> {
    type Item = ();
    const TYPE_NAME: &str = "Future";
}

// SAFETY: `F` holds the parameters and the saved locals, an allocator is `Send`, and this is the frame's only owner (F1).
unsafe impl<P: OpaquePromise<Item: Send>, S, F: Send> Send for OpaqueCoroutine<P, S, F> {}
// SAFETY: a shared reference reads only the header, which changes only under `&mut` (F1).
unsafe impl<P, S, F: Sync> Sync for OpaqueCoroutine<P, S, F> {}
impl<P, U: Start, F> Unpin for OpaqueCoroutine<P, Pooled<U>, F> {}
impl<P, S, F: UnwindSafe> UnwindSafe for OpaqueCoroutine<P, S, F> {}
impl<P, S, F: RefUnwindSafe> RefUnwindSafe for OpaqueCoroutine<P, S, F> {}

impl<P, S, F> Drop for OpaqueCoroutine<P, S, F> {
    /// Makes the drop check keep all that the frame borrows alive.
    #[inline(always)]
    fn drop(&mut self) {}
}

impl<P, S: Storage, F> OpaqueCoroutine<P, S, F> {
    #[inline(always)]
    pub(super) fn new(storage: S) -> Self {
        Self { storage, _types: Type::new() }
    }

    /// # Safety
    /// As for [`Storage::borrow_owner`].
    #[inline(always)]
    unsafe fn borrow_owner(self: Pin<&mut Self>) -> ManuallyDrop<Owner<S::Dispatch>> {
        // SAFETY: the caller's conditions, and the field is pinned with its struct.
        unsafe { self.map_unchecked_mut(|this| &mut this.storage).borrow_owner() }
    }

    #[inline]
    fn is_finished(&self) -> bool {
        self.storage.get_frame().is_some_and(|frame| frame.finished())
    }
}

impl<T, U: Start<Promise = GeneratorPromise<T>>, F> Iterator for OpaqueCoroutine<GeneratorPromise<T>, Pooled<U>, F> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        // SAFETY: the frame has this promise, and its owner is used only during this call.
        unsafe { GeneratorPromise::run_to_item(&mut Pin::new(self).borrow_owner()) }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.is_finished().then_some(0))
    }

    /// A coroutine that has not started runs on the stack.
    #[inline]
    fn fold<B, C: FnMut(B, T) -> B>(mut self, mut accumulator: B, mut combine: C) -> B {
        let inline = pin!(self.storage.take_unstarted().map(Inline::new));
        // SAFETY: the frame has this promise, and both storages outlive the loop.
        unsafe {
            let mut owner = match inline.as_pin_mut() {
                Some(inline) => inline.borrow_owner(),
                None => Pin::new(&mut self).borrow_owner(),
            };
            while let Some(item) = GeneratorPromise::run_to_item(&mut owner) {
                accumulator = combine(accumulator, item);
            }
        }
        accumulator
    }
}

impl<P, S: Storage, F> FusedIterator for OpaqueCoroutine<P, S, F> where Self: Iterator {}

impl<T, S: Storage<Promise = AsyncGeneratorPromise<T>>, F> Stream for OpaqueCoroutine<AsyncGeneratorPromise<T>, S, F> {
    type Item = T;

    #[inline]
    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<T>> {
        // SAFETY: the frame has this promise, and its owner is used only during this call.
        unsafe { AsyncGeneratorPromise::poll_item(&mut self.borrow_owner(), context) }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.is_finished().then_some(0))
    }
}

impl<P, S: Storage, F> FusedStream for OpaqueCoroutine<P, S, F>
where
    Self: Stream,
{
    fn is_terminated(&self) -> bool {
        self.is_finished()
    }
}

impl<T, S: Storage<Promise = TaskPromise<T>>, F> Future for OpaqueCoroutine<TaskPromise<T>, S, F> {
    type Output = T;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        // SAFETY: the frame has this promise, and its owner is used only during this call.
        unsafe { TaskPromise::poll_result(&mut self.borrow_owner(), context) }
    }
}

impl<P, S: Storage, F> FusedFuture for OpaqueCoroutine<P, S, F>
where
    Self: Future,
{
    fn is_terminated(&self) -> bool {
        self.is_finished()
    }
}

impl<P: OpaquePromise, S: Storage, F> Debug for OpaqueCoroutine<P, S, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(P::TYPE_NAME);
        if let Some(frame) = self.storage.get_frame() {
            frame.add_debug_fields(&mut fields);
        }
        fields.field("done", &self.is_finished()).finish()
    }
}
