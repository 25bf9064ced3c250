//! The coroutine that gives one value.

use crate::frame::{Callee, Dispatch, Owner, Usual, Why};
use crate::typed_owner::TypedOwner;
use crate::{AwaitAsIs, Coroutine, Handle, Local, Promise, Sendable};
use core::cell::Cell;
use core::pin::Pin;
use core::task::{Context, Poll};
use futures_core::FusedFuture;

/// A lazy coroutine that gives a `T`, and borrows for `'a`. It is a `FusedFuture + Unpin`.
///
/// `Threads` says whether it is `Send`: [`Local`], [`Sendable`], or for a `#[coro] async fn` an
/// opaque type that has the lifetimes and auto traits of the plain `async fn`.
///
/// ```
/// use coro_runtime::{Task, block_on, coro};
///
/// #[coro]
/// fn length(words: &[String]) -> Task<'_, usize> {
///     match words {
///         [] => 0,
///         [first, rest @ ..] => first.len() + length(rest).await,
///     }
/// }
///
/// assert_eq!(block_on(length(&["to".into(), "be".into()])), 4);
/// ```
#[must_use = "a task does nothing unless it is awaited or polled"]
pub struct Task<'a, T, Threads = Local>(TypedOwner<'a, TaskPromise<T>, Threads>);

/// A [`Task`] that is `Send`. Holding a value that is not `Send` across a suspension is a compile error.
///
/// ```
/// use coro_runtime::{SendTask, block_on, coro};
///
/// #[coro]
/// fn answer() -> SendTask<'static, u32> { 42 }
///
/// let task = answer();
/// assert_eq!(std::thread::spawn(|| block_on(task)).join().unwrap(), 42);
/// ```
pub type SendTask<'a, T> = Task<'a, T, Sendable>;

impl<T, Threads> Drop for Task<'_, T, Threads> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cfg(feature = "std")]
        if !self.0.owner.finished() {
            crate::recorder::forget(*self.0.owner);
        }
    }
}

impl<T, Threads> Task<'_, T, Threads> {
    /// # Safety
    /// The frame's promise must be a `TaskPromise<T>`, and `'a` and `Threads` must describe what it holds.
    #[inline]
    pub(crate) unsafe fn new(owner: Owner) -> Self {
        // SAFETY: the caller's conditions are the same.
        Self(unsafe { TypedOwner::new(owner) })
    }

    /// The frame, for the coroutine that awaits it.
    #[inline(always)]
    pub(crate) fn callee(&self) -> Callee {
        Callee::of(&self.0.owner)
    }

    #[inline]
    pub(crate) fn take_result(&mut self) -> T {
        self.0.promise().take_result()
    }

    /// # Safety
    /// `'b` and `Other` must describe what the frame holds.
    pub(crate) unsafe fn into_marker<'b, Other>(self) -> Task<'b, T, Other> {
        let this = core::mem::ManuallyDrop::new(self);
        // SAFETY: the owner moves, and stays the only one (F1). The caller's condition is that of `new`.
        unsafe { Task::new(core::ptr::read(&this.0.owner)) }
    }
}

impl<'a, T, Threads: 'a> Task<'a, T, Threads> {
    /// Gives the task of a `#[coro] async fn` a type that can be named. It costs nothing.
    pub fn into_local(self) -> Task<'a, T> {
        // SAFETY: `Threads` outlives `'a`, and `Local` admits any frame.
        unsafe { self.into_marker() }
    }

    /// As [`into_local`](Self::into_local), for a task that is `Send`.
    pub fn into_send(self) -> SendTask<'a, T>
    where
        Threads: Send,
    {
        // SAFETY: `Threads` outlives `'a`, and is `Send`.
        unsafe { self.into_marker() }
    }
}

impl<T, Threads> Future for Task<'_, T, Threads> {
    type Output = T;

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        // SAFETY: the frame has this promise.
        unsafe { TaskPromise::poll_result(&mut self.0.owner, context) }
    }
}

impl<T, Threads> FusedFuture for Task<'_, T, Threads> {
    fn is_terminated(&self) -> bool {
        self.0.owner.finished()
    }
}

impl<T, Threads> core::fmt::Debug for Task<'_, T, Threads> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.owner.describe("Task", f)
    }
}

impl<'a, T: 'a, Threads> Coroutine<'a, Threads> for Task<'a, T, Threads> {
    type Promise = TaskPromise<T>;

    #[inline]
    fn get_return_object(handle: Handle<'a, TaskPromise<T>, Threads>) -> Self {
        Self(handle.into_owner())
    }
}

/// Names the result of a task, so that `#[instrument]` can see its function as an `async fn`.
#[diagnostic::on_unimplemented(
    message = "`#[instrument]` cannot enter a span for each resumption of `{Self}`",
    label = "not a `Task`",
    note = "instrument the function that resumes it"
)]
pub trait TaskOutput {
    /// The result of the task.
    type Output;
}

impl<T, Threads> TaskOutput for Task<'_, T, Threads> {
    type Output = T;
}

/// The promise of a [`Task`]. The result leaves it in the run that makes it, so that need not be `Send`.
pub struct TaskPromise<T>(Cell<Option<T>>);

impl<T> TaskPromise<T> {
    /// `Future::poll`.
    ///
    /// # Safety
    /// The promise of the frame of `owner` must be a `Self`.
    #[inline(always)]
    pub(crate) unsafe fn poll_result(owner: &mut Owner<impl Dispatch>, context: &mut Context<'_>) -> Poll<T> {
        match owner.poll(context.waker(), Usual::Wait) {
            // SAFETY: the caller's condition, and the owner keeps the frame alive (F1).
            Why::Finished => return Poll::Ready(unsafe { owner.promise::<Self>() }.take_result()),
            Why::Paused => context.waker().wake_by_ref(),
            Why::Waiting | Why::Linked => {}
        }
        Poll::Pending
    }

    #[inline]
    fn take_result(&self) -> T {
        self.0.take().expect("a task was resumed after it finished")
    }
}

impl<T> Default for TaskPromise<T> {
    #[inline]
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T> AwaitAsIs for TaskPromise<T> {}

impl<T> Promise for TaskPromise<T> {
    type Return = T;

    #[inline]
    fn return_value(&self, value: T) {
        // A body returns once, so there is nothing to drop.
        core::mem::forget(self.0.replace(Some(value)));
    }
}
