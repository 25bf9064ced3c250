//! Makes the process wait, as it exits, for the jobs that outlive their `block_on`.
//!
//! The jobs of a loop that is still running do not delay an exit, since they may be waiting for its tasks.

use crate::lock::lock;
use crate::thread_state::with_state;
use alloc::sync::Arc;
use core::cell::{Cell, RefCell};
use core::mem::ManuallyDrop;
use std::sync::{Condvar, Mutex, OnceLock};

/// Shared by the jobs of one run. It is filled when the run ends, and dropped with the last of them.
type RunJobs = Arc<OnceLock<ExitDelay>>;

std::thread_local! {
    static RUN_JOBS: ManuallyDrop<RefCell<Option<RunJobs>>> = const { ManuallyDrop::new(RefCell::new(None)) };
    static IS_POOL_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Makes `job` one of the current run's.
pub fn track_job(job: impl FnOnce() + Send) -> impl FnOnce() + Send {
    let run_jobs = with_state(&RUN_JOBS, |run_jobs| run_jobs.borrow_mut().get_or_insert_default().clone());
    move || {
        IS_POOL_THREAD.set(true);
        job();
        drop(run_jobs);
    }
}

/// Ends the current run.
pub fn defer_exit_until_jobs_finish() {
    if let Some(run_jobs) = with_state(&RUN_JOBS, RefCell::take).filter(|run_jobs| Arc::strong_count(run_jobs) > 1) {
        run_jobs.get_or_init(ExitDelay::new);
    }
}

static DELAY_COUNT: Mutex<usize> = Mutex::new(0);
static DELAY_ENDED: Condvar = Condvar::new();
/// The process that registered the exit handler. A forked child inherits the handler, but not the pool's threads.
static PROCESS_ID: OnceLock<u32> = OnceLock::new();

/// The process does not exit while one exists.
struct ExitDelay;

impl ExitDelay {
    fn new() -> Self {
        #[cfg(any(unix, windows))]
        PROCESS_ID.get_or_init(|| {
            // SAFETY: this is the signature in the C standard, which accepts any function.
            #[expect(unsafe_code)]
            unsafe extern "C" {
                safe fn atexit(handler: extern "C" fn()) -> core::ffi::c_int;
            }
            atexit(wait_for_delays);
            std::process::id()
        });
        *lock(&DELAY_COUNT) += 1;
        Self
    }
}

impl Drop for ExitDelay {
    fn drop(&mut self) {
        *lock(&DELAY_COUNT) -= 1;
        DELAY_ENDED.notify_all();
    }
}

#[cfg_attr(not(any(unix, windows)), expect(dead_code))]
extern "C" fn wait_for_delays() {
    // A job that calls `process::exit` would wait for itself.
    if !IS_POOL_THREAD.get() && PROCESS_ID.get() == Some(&std::process::id()) {
        drop(DELAY_ENDED.wait_while(lock(&DELAY_COUNT), |delay_count| *delay_count > 0));
    }
}
