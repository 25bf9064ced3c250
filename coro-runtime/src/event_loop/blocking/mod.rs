//! Work that blocks, on other threads.

mod exit;
mod pool;

use super::tasks::{JoinHandle, Mode, Scheduler, spawn};
use crate::callback::make_completer;
use alloc::boxed::Box;
use core::mem::DropGuard;
use core::panic::AssertUnwindSafe;
pub(super) use exit::defer_exit_until_jobs_finish;
use pool::Job;
use std::io;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::mpsc;

/// Runs `work` on another thread. Awaiting the handle returns its result, or resumes its panic.
///
/// The work runs to its end even if the handle is cancelled or the loop ends. Once `block_on` has returned, the
/// process waits for it before it exits. In a [simulation](crate::simulate) jobs run one at a time while the loop
/// stands still, so that the run can be replayed.
///
/// ```
/// use coro_runtime::{block_on, coro, spawn_blocking};
///
/// #[coro]
/// async fn exists(path: &'static str) -> bool {
///     spawn_blocking(move || std::path::Path::new(path).exists()).await
/// }
///
/// assert!(block_on(exists(".")));
/// ```
///
/// # Panics
/// If no loop is running on this thread, or the pool has no thread and the system refuses one.
#[track_caller]
pub fn spawn_blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    Scheduler::assert_running("spawn_blocking");
    let (job, result) = make_job(work);
    start_job(Box::new(exit::track_job(job))).expect("`spawn_blocking` cannot start a thread");
    spawn(result)
}

/// Starts `work` on the pool, and returns the future of its result. The process does not wait for it.
#[cfg(feature = "net")]
pub(super) fn unblock<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<impl Future<Output = T>> {
    let (job, result) = make_job(work);
    start_job(Box::new(job)).map(|()| result)
}

/// Returns a job that calls `work`, and the future of its result.
fn make_job<T: Send>(work: impl FnOnce() -> T + Send) -> (impl FnOnce() + Send, impl Future<Output = T>) {
    let (completer, outcome) = make_completer();
    let job = move || completer.complete(catch_unwind(AssertUnwindSafe(work)));
    let result = async move {
        outcome.await.expect("the blocking pool cannot start a thread").unwrap_or_else(|panic| resume_unwind(panic))
    };
    (job, result)
}

fn start_job(job: Job) -> io::Result<()> {
    if Scheduler::with(|scheduler| scheduler.mode.get()) != Mode::Simulation {
        return pool::submit(job);
    }
    // A task of its own lets the seed choose when the job runs. The guard runs it even if that task is never polled.
    let run_on_drop = DropGuard::new(job, run_to_completion);
    spawn(async move { drop(run_on_drop) });
    Ok(())
}

/// Blocks until the pool has run `job`, or has dropped it for want of a thread.
fn run_to_completion(job: Job) {
    let (sender, receiver) = mpsc::channel::<!>();
    let _ = pool::submit(Box::new(move || {
        let _sender = sender;
        job();
    }));
    let Err(mpsc::RecvError) = receiver.recv();
}
