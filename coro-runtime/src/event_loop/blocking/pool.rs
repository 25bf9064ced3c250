//! A pool of threads that grows with its queue.

use crate::lock::lock;
use crate::unwind::discard_panic;
use alloc::{boxed::Box, collections::VecDeque};
use core::time::Duration;
use std::sync::{Condvar, Mutex, PoisonError};
use std::{io, thread};

const MAX_THREADS: usize = 512;
/// How long a thread waits for another job before it ends.
const KEEP_ALIVE: Duration = Duration::from_secs(10);

pub type Job = Box<dyn FnOnce() + Send>;

struct Pool {
    jobs: VecDeque<Job>,
    thread_count: usize,
    idle_count: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { jobs: VecDeque::new(), thread_count: 0, idle_count: 0 });
static JOB_SUBMITTED: Condvar = Condvar::new();

/// Fails if the pool has no thread and the system refuses one.
pub fn submit(job: Job) -> io::Result<()> {
    let mut pool = lock(&POOL);
    if pool.jobs.len() >= pool.idle_count && pool.thread_count < MAX_THREADS {
        let run_jobs = || core::iter::from_fn(wait_for_job).for_each(discard_panic);
        match thread::Builder::new().name("coro-blocking".into()).spawn(run_jobs) {
            Ok(_) => pool.thread_count += 1,
            Err(error) if pool.thread_count == 0 => return Err(error),
            Err(_) => {}
        }
    }
    pool.jobs.push_back(job);
    JOB_SUBMITTED.notify_one();
    Ok(())
}

/// `None` means that the thread must end.
fn wait_for_job() -> Option<Job> {
    let mut pool = lock(&POOL);
    if pool.jobs.is_empty() {
        pool.jobs.shrink_to(MAX_THREADS);
    }
    pool.idle_count += 1;
    let waited = JOB_SUBMITTED.wait_timeout_while(pool, KEEP_ALIVE, |pool| pool.jobs.is_empty());
    let (mut pool, _) = waited.unwrap_or_else(PoisonError::into_inner);
    pool.idle_count -= 1;
    let job = pool.jobs.pop_front();
    pool.thread_count -= usize::from(job.is_none());
    job
}
