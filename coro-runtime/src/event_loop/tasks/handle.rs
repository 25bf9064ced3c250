//! Starting a task, and getting its result.

use super::scheduler::{Scheduler, clone_waker, drop_waker};
use super::slot::{Panic, Slot};
use super::table::TaskRef;
use core::marker::PhantomData;
use core::mem::DropGuard;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

/// Starts `task` on this thread's loop, behind the tasks that are ready. It need not be `Send`.
///
/// ```
/// use coro_runtime::{block_on, coro, spawn};
///
/// #[coro]
/// async fn square(n: u32) -> u32 { n * n }
///
/// #[coro]
/// async fn sum_of_squares() -> u32 {
///     let (a, b) = (spawn(square(3)), spawn(square(4)));
///     a.await + b.await
/// }
///
/// assert_eq!(block_on(sum_of_squares()), 25);
/// ```
///
/// # Panics
/// If no loop is running on this thread.
#[inline]
#[track_caller]
pub fn spawn<F>(task: F) -> JoinHandle<F::Output>
where
    F: IntoFuture<IntoFuture: 'static, Output: 'static>,
{
    Scheduler::assert_running("spawn");
    // SAFETY: the future borrows nothing.
    unsafe { JoinHandle::start(task.into_future()) }
}

/// Spawns `main`, which may borrow, and calls `drive`, which must poll tasks until `main` has finished. Then drops
/// every task. No task may be running.
pub(in crate::event_loop) fn run_scoped<F: Future>(main: F, drive: impl FnOnce(&Slot)) -> Result<F::Output, Panic> {
    // SAFETY: the guard drops every task before this function returns or unwinds, as none is running then (T4).
    let mut handle = unsafe { JoinHandle::start(main) };
    // The handle is dropped after the guard. Its slot is then the last freed, and so the next run's main task's.
    let _cancel_all = DropGuard::new((), |()| Scheduler::with(Scheduler::cancel_all));
    drive(&handle.task);
    handle.take_outcome()
}

/// Awaiting it returns the task's result, or resumes the task's panic. Dropping it detaches the task.
/// See [`spawn`] for an example.
pub struct JoinHandle<T> {
    /// Keeps the slot in use (T2), and is not `Send` (T1).
    task: TaskRef,
    output: PhantomData<T>,
}

impl<T> Unpin for JoinHandle<T> {}

impl<T> JoinHandle<T> {
    /// # Safety
    /// The task must be dropped before anything that `future` borrows.
    #[inline]
    unsafe fn start(future: impl Future<Output = T>) -> Self {
        // SAFETY: the caller's condition is that of `insert`.
        Self { task: Scheduler::with(|scheduler| unsafe { scheduler.tasks.insert(future) }), output: PhantomData }
    }

    /// Drops the task, so that its destructors have run when this returns. A task that cancels
    /// itself is dropped when it next suspends.
    ///
    /// ```
    /// use coro_runtime::{block_on, spawn};
    /// use std::rc::Rc;
    ///
    /// block_on(async {
    ///     let resource = Rc::new(());
    ///     let held = resource.clone();
    ///     spawn(async move { drop(held) }).cancel();
    ///     assert_eq!(Rc::strong_count(&resource), 1);
    /// });
    /// ```
    pub fn cancel(self) {
        Scheduler::with(|scheduler| scheduler.cancel(self.task));
    }

    /// Whether the task has returned, panicked or been dropped.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// The task's number in a [dump](crate::inspect::dump). A later task may get it once this
    /// handle is gone.
    pub fn id(&self) -> u32 {
        self.task.index
    }

    /// Takes the result of a task that has finished.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_outcome(&mut self) -> Result<T, Panic> {
        self.try_take_outcome().expect(
            "this task has no result: it was awaited before, or was dropped when its `block_on` returned; \
             await a handle once, inside the `block_on` that spawned it",
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_take_outcome(&mut self) -> Option<Result<T, Panic>> {
        // SAFETY: `start` created this handle for a future whose output is a `T` (T3).
        unsafe { self.task.take_outcome() }
    }

    /// Releases a task that may have an outcome or a join waker.
    #[inline(never)]
    fn detach(&mut self) {
        let (_outcome, join_waker) = (self.try_take_outcome(), self.task.join_waker.take());
        Scheduler::with(|scheduler| scheduler.release_handle(self.task));
        drop_waker(join_waker);
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        if !self.task.is_finished() {
            set_join_waker(&self.task, context.waker());
            return Poll::Pending;
        }
        match self.take_outcome() {
            Ok(output) => Poll::Ready(output),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    }
}

#[inline(never)]
fn set_join_waker(task: &Slot, waker: &Waker) {
    drop_waker(task.join_waker.replace(Some(clone_waker(waker))));
}

impl<T> Drop for JoinHandle<T> {
    #[inline]
    fn drop(&mut self) {
        if self.task.state.has_only_handle() {
            Scheduler::with(|scheduler| scheduler.release_handle(self.task));
        } else {
            self.detach();
        }
    }
}

impl<T> core::fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("JoinHandle").field("id", &self.id()).field("finished", &self.is_finished()).finish()
    }
}
