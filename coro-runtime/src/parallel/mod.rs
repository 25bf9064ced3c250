//! `Send` tasks on rayon's work-stealing pool. Needs the `rayon` feature.
//!
//! The pool is for computing. Its threads run no event loop, so a task there cannot use this
//! crate's timers and sockets, but it can await other tasks and any executor-neutral channel or lock.
//! An idle worker can take any ready task, and tasks that keep suspending starve no other job.
//!
//! ```
//! use coro_runtime::{SendTask, block_on, coro, parallel};
//!
//! #[coro]
//! fn fibonacci(n: u64) -> SendTask<'static, u64> {
//!     if n < 2 { return n; }
//!     let other = parallel::spawn(fibonacci(n - 2));
//!     fibonacci(n - 1).await + other.await
//! }
//!
//! assert_eq!(block_on(parallel::spawn(fibonacci(10))), 55);
//! ```

mod isolation;
mod jobs;

use crate::external_wait;
use async_task::{Runnable, ScheduleInfo, WithInfo};
use core::ops::Deref;
use core::pin::Pin;
use core::task::{Context, Poll};
use isolation::{IsolatedFuture, Outcome, isolate_waker};
use jobs::{Pool, schedule};
use rayon_core::ThreadPool;

/// Starts `task` on rayon's pool. The [module](self) has an example.
///
/// Inside a task of [`spawn_on`], that is the same pool. Otherwise, as with `rayon::spawn`, it is the pool of the thread
/// that spawns or wakes it, or the global pool for a thread that has none. Such a task also moves to the global pool
/// when it has to let other jobs run, so use `spawn_on` to keep a task to a pool of your own.
pub fn spawn<F>(task: F) -> JoinHandle<F::Output>
where
    F: IntoFuture<IntoFuture: Send + 'static, Output: Send + 'static>,
{
    match Pool::get_current() {
        Some(pool) => start_on(pool, task.into_future()),
        None => start(task.into_future(), |runnable, info| schedule(None, runnable, info)),
    }
}

/// As [`spawn`], always on `pool`: an `Arc` of it, or a `'static` reference.
///
/// ```
/// use coro_runtime::{block_on, parallel};
/// use std::sync::Arc;
///
/// let pool = Arc::new(rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap());
/// assert_eq!(block_on(parallel::spawn_on(pool, async { rayon_core::current_num_threads() })), 3);
/// ```
pub fn spawn_on<F>(pool: impl Deref<Target = ThreadPool> + Send + Sync + 'static, task: F) -> JoinHandle<F::Output>
where
    F: IntoFuture<IntoFuture: Send + 'static, Output: Send + 'static>,
{
    start_on(Pool::new(pool), task.into_future())
}

fn start_on<F: Future<Output: Send> + Send + 'static>(pool: Pool, future: F) -> JoinHandle<F::Output> {
    start(future, move |runnable, info| schedule(Some(&pool), runnable, info))
}

fn start<F: Future<Output: Send> + Send + 'static>(
    future: F,
    schedule: impl Fn(Runnable, ScheduleInfo) + Send + Sync + 'static,
) -> JoinHandle<F::Output> {
    let (runnable, task) = async_task::spawn(IsolatedFuture::new(future), WithInfo(schedule));
    runnable.schedule();
    JoinHandle(Some(task))
}

/// Returns the result of a task on the pool, or resumes its panic. Any task on any executor can await
/// it. Dropping it detaches the task. The [module](self) has an example.
#[derive(Debug)]
pub struct JoinHandle<T>(Option<async_task::Task<Outcome<T>>>);

impl<T> JoinHandle<T> {
    /// Has the pool drop the task, at once if it is suspended and otherwise when it next is. A panic in its
    /// destructor goes only to the panic hook.
    pub fn cancel(mut self) {
        self.0 = None;
    }

    /// Whether the task has returned or panicked.
    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(async_task::Task::is_finished)
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = T;

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let task = Pin::new(self.0.as_mut().expect("only `cancel` and `drop` take the task"));
        let polled = if task.is_finished() {
            task.poll(context)
        } else {
            let waker = isolate_waker(context.waker());
            external_wait::poll(&mut Context::from_waker(&waker), |context| task.poll(context))
        };
        polled.map(|outcome| outcome.into_inner().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for JoinHandle<T> {
    #[inline]
    fn drop(&mut self) {
        if let Some(task) = self.0.take() {
            task.detach();
        }
    }
}
