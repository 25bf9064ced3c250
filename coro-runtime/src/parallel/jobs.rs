//! Makes each poll of a task one rayon job. Rayon decides where and when it runs.
//!
//! A worker runs its newest job first. It steals only when it has none, and takes a job from outside the pool only when
//! it cannot steal. So an endless chain of jobs, in which each submits the next, would starve every other job. A chain
//! is therefore cut at a fixed length: its next job is submitted from outside the pool, and so runs after the others.

use super::isolation::DropIsolated;
use crate::thread_state::with_state;
use crate::unwind::discard_panic;
use alloc::{boxed::Box, sync::Arc};
use async_task::{Runnable, ScheduleInfo};
use core::cell::{Cell, RefCell};
use core::mem::ManuallyDrop;
use core::ops::Deref;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

/// A cut costs two thread switches, which this amortises.
const MAX_CHAIN_LENGTH: u32 = 128;
/// What a yield adds to the length of its chain. Any other job adds one.
const YIELD_LENGTH: u32 = MAX_CHAIN_LENGTH / 4;

/// A pool that the user has named.
#[derive(Clone)]
pub struct Pool(Arc<DropIsolated<Box<dyn Deref<Target = ThreadPool> + Send + Sync>>>);

std::thread_local! {
    /// The length of the chain up to this worker's latest job.
    static CHAIN_LENGTH: Cell<u32> = const { Cell::new(0) };
    /// Set while a task that has a named pool is polled.
    static CURRENT_POOL: ManuallyDrop<RefCell<Option<Pool>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// A thread outside every pool. Rayon offers a worker no other way into its own pool's shared queue.
static RELAY: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "coro-relay".into()).build().ok());

impl Pool {
    pub fn new(pool: impl Deref<Target = ThreadPool> + Send + Sync + 'static) -> Self {
        Self(Arc::new(DropIsolated::new(Box::new(pool))))
    }

    /// The named pool of the task that this thread is polling.
    #[inline]
    pub fn get_current() -> Option<Self> {
        with_state(&CURRENT_POOL, |pool| pool.borrow().clone())
    }
}

/// Submits a task's next poll to `pool`. `None` is this thread's pool, or else the global one.
pub fn schedule(pool: Option<&Pool>, runnable: Runnable, info: ScheduleInfo) {
    let worker_index = pool.map_or_else(rayon_core::current_thread_index, |pool| pool.0.current_thread_index());
    let added_length = if info.woken_while_running { YIELD_LENGTH } else { 1 };
    let chain_length = worker_index.map_or(0, |_| CHAIN_LENGTH.get() + added_length);
    if chain_length > MAX_CHAIN_LENGTH
        && let Some(relay) = &*RELAY
    {
        let pool = pool.cloned();
        relay.spawn(move || discard_panic(|| submit(pool.as_ref(), runnable, 0)));
    } else {
        submit(pool, runnable, chain_length.min(MAX_CHAIN_LENGTH));
    }
}

fn submit(pool: Option<&Pool>, runnable: Runnable, chain_length: u32) {
    let run = move || {
        CHAIN_LENGTH.set(chain_length);
        // A panic that leaves a job aborts the process.
        discard_panic(|| _ = runnable.run());
    };
    let Some(pool) = pool else { return rayon_core::spawn(run) };
    let current_pool = pool.clone();
    pool.0.spawn(move || {
        let outer_pool = with_state(&CURRENT_POOL, |pool| pool.replace(Some(current_pool)));
        run();
        drop(with_state(&CURRENT_POOL, |pool| pool.replace(outer_pool)));
    });
}
