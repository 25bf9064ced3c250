//! The owner of a coroutine.

use crate::frame::{FrameRef, Why};
use crate::typed_owner::TypedOwner;
use crate::{Admits, Awaiter, Caller, Local, Suspend, Transfer};
use core::fmt;
use core::marker::PhantomData;
use core::panic::RefUnwindSafe;
use core::pin::Pin;
use core::task::{Poll, Waker};

/// Owns a coroutine's frame, whose promise is a `P`. Dropping it drops the live locals.
///
/// ```
/// # use coro_runtime::*;
/// # struct Steps<'a>(Handle<'a, Lazy>);
/// # #[derive(Default)] struct Lazy;
/// # impl AwaitAsIs for Lazy {}
/// # impl<'a> Coroutine<'a> for Steps<'a> {
/// #     type Promise = Lazy;
/// #     fn get_return_object(handle: Handle<'a, Lazy>) -> Self { Steps(handle) }
/// # }
/// # impl Promise for Lazy {
/// #     type Return = ();
/// #     fn return_value(&self, (): ()) {}
/// # }
/// #[coro]
/// fn two_steps() -> Steps<'static> { SuspendAlways.await }
///
/// let Steps(mut handle) = two_steps();
/// handle.resume();
/// assert!(!handle.done());
/// handle.resume();
/// assert!(handle.done());
/// ```
pub struct Handle<'a, P = Erased, Threads = Local> {
    /// `None` once a coroutine with no final suspension has finished.
    frame: Option<TypedOwner<'a, P, Threads>>,
    id: Id,
}

/// A shared handle gives its promise, so that must be `Sync` too.
///
/// ```compile_fail,E0277
/// fn shared(_: impl Sync) {}
/// fn cell(handle: coro_runtime::Handle<'_, std::cell::Cell<u8>, coro_runtime::Sendable>) { shared(handle) }
/// ```
// SAFETY: `&Handle` gives only `&P` and reads of the header, which changes only under `&mut` (F1).
unsafe impl<P: Sync, Threads: Sync> Sync for Handle<'_, P, Threads> {}
impl<P: RefUnwindSafe, Threads: RefUnwindSafe> RefUnwindSafe for Handle<'_, P, Threads> {}

/// Stands for any promise in a handle. See [`Handle::erase`].
#[derive(Debug)]
pub struct Erased(());

impl<'a, P, Threads> Handle<'a, P, Threads> {
    #[inline]
    pub(crate) fn new(frame: TypedOwner<'a, P, Threads>) -> Self {
        let mut handle = Self { id: Id::of(*frame.owner), frame: Some(frame) };
        handle.free_if_expired();
        handle
    }

    /// The frame of a coroutine whose final suspension always suspends.
    #[inline]
    pub(crate) fn into_owner(mut self) -> TypedOwner<'a, P, Threads> {
        self.leak_if_stranded();
        self.frame.expect("the coroutine was lent to a transfer that was then forgotten")
    }

    /// Runs the coroutine to its next suspension, even if it waits for a `Resumer` that has not
    /// fired. An awaited future is polled with a waker that does nothing. Does nothing once
    /// [`done`](Self::done).
    #[inline]
    pub fn resume(&mut self) {
        self.leak_if_stranded();
        #[cfg(feature = "alloc")]
        if let Some(frame) = &mut self.frame {
            // SAFETY: the owner is borrowed mutably (F1).
            unsafe { crate::resumer::Signal::force(*frame.owner) }
        }
        let _ = self.poll(Waker::noop());
    }

    /// Runs the coroutine as far as it can go: it passes a `Resumer`'s suspension only if that has
    /// fired.
    ///
    /// `Pending` means that it waits, and `waker` will be woken. `Ready` means that it has paused,
    /// as at a `co_yield!`, or is [`done`](Self::done).
    #[inline]
    pub fn poll(&mut self, waker: &Waker) -> Poll<()> {
        self.leak_if_stranded();
        let Some(frame) = &mut self.frame else { return Poll::Ready(()) };
        let why = frame.owner.run(waker);
        self.free_if_expired();
        if why == Why::Waiting { Poll::Pending } else { Poll::Ready(()) }
    }

    #[inline]
    fn free_if_expired(&mut self) {
        self.frame.take_if(|frame| frame.owner.expired.get());
    }

    /// F7.
    #[inline]
    fn leak_if_stranded(&mut self) {
        core::mem::forget(self.frame.take_if(|frame| frame.owner.stranded()));
    }

    /// Whether the body has ended, by returning or by a panic.
    #[inline]
    pub fn done(&self) -> bool {
        self.frame.as_ref().is_none_or(|frame| frame.owner.finished() || frame.owner.stranded())
    }

    /// The promise, unless the coroutine has finished with no final suspension.
    #[inline]
    pub fn promise(&self) -> Option<&P> {
        self.frame.as_ref().filter(|frame| !frame.owner.expired.get()).map(TypedOwner::promise)
    }

    /// Drops the live locals and frees the frame, as dropping the handle does.
    #[inline]
    pub fn destroy(self) {}

    /// Tells this coroutine from every other that is alive.
    #[inline]
    pub fn id(&self) -> Id {
        self.id
    }

    /// Forgets the promise's type, so that one executor can hold coroutines of many kinds.
    #[inline]
    pub fn erase(self) -> Handle<'a, Erased, Threads>
    where
        P: 'a,
    {
        // SAFETY: only the promise's type changes, to `Erased`.
        Handle { frame: self.frame.map(|frame| unsafe { TypedOwner::new(frame.into_untyped()) }), id: self.id }
    }

    /// The outcome by which an awaiter runs this coroutine in its caller's place, in constant stack.
    ///
    /// The caller goes on when this one pauses or finishes. While this one waits, so does the caller.
    /// Awaiting `&mut handle` does just this. If the caller is cancelled meanwhile, so is this
    /// coroutine; if the caller is forgotten, so is this one, and its handle is done.
    #[inline]
    pub fn transfer(&mut self) -> Suspend<'_, Threads> {
        self.leak_if_stranded();
        self.free_if_expired();
        self.frame.as_mut().map_or(Suspend::No, |frame| Suspend::Transfer(Transfer(&mut frame.owner, PhantomData)))
    }
}

impl<P, Threads: Admits<()>> Awaiter<Threads> for &mut Handle<'_, P, Threads> {
    type Output = ();

    #[inline]
    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_, Threads> {
        self.get_mut().transfer()
    }

    #[inline]
    fn await_resume(self: Pin<&mut Self>) {
        self.get_mut().free_if_expired();
    }
}

impl<P, Threads> fmt::Debug for Handle<'_, P, Threads> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Handle");
        fields.field("id", &self.id);
        if let Some(frame) = self.frame.as_ref().filter(|frame| !frame.owner.stranded()) {
            frame.owner.add_debug_fields(&mut fields);
        }
        fields.field("done", &self.done()).finish()
    }
}

/// Names a coroutine while its frame is alive. It may be reused after that. See [`Handle::id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(usize);

impl Id {
    #[inline]
    pub(crate) fn of(frame: FrameRef) -> Self {
        Self(frame.cast::<()>().addr().get())
    }
}
