//! Runs a load of tasks on each executor.
//!
//! A runtime is built outside the timed rounds, with only the drivers that its workload needs.

use crate::system::disable_heap_trimming;
use crate::{Suite, sum_below, time};
use futures::FutureExt;
use futures::task::LocalSpawnExt;
use smol::{LocalExecutor, future};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use tokio::runtime::{Builder, Runtime};

/// How many tasks have begun to run.
pub static STARTED: AtomicU64 = AtomicU64::new(0);

pub fn tokio_bare() -> Runtime {
    Builder::new_current_thread().build().unwrap()
}

pub fn tokio_timed() -> Runtime {
    Builder::new_current_thread().enable_time().build().unwrap()
}

/// Spawns `n` tasks, then joins them in order and sums their results.
pub async fn spawn_join<H: Future<Output = u64>>(n: u64, spawn: impl FnMut(u64) -> H) -> u64 {
    let mut total = 0;
    for handle in (0..n).map(spawn).collect::<Vec<_>>() {
        total += handle.await;
    }
    total
}

/// `waves` times over: `tasks` concurrent tasks, of which task `i` does `ops` and returns `i`.
#[derive(Clone, Copy)]
pub struct Load {
    pub workload: &'static str,
    pub waves: u64,
    pub tasks: u64,
    pub ops: u64,
}

impl Load {
    /// Times a peer. Whether glibc trims the heap after a wave is an accident of layout, which must not slow a peer.
    pub fn time(self, wave: impl FnMut() -> u64) -> Vec<f64> {
        disable_heap_trimming();
        self.time_with_default_heap(wave)
    }

    fn time_with_default_heap(self, mut wave: impl FnMut() -> u64) -> Vec<f64> {
        let Load { waves, tasks, ops, .. } = self;
        time(waves * tasks * ops, waves * sum_below(tasks), || {
            STARTED.store(0, Relaxed);
            (0..waves).map(|_| wave()).sum()
        })
    }

    pub fn on_coro<F: Future<Output = u64> + 'static>(self, suite: &Suite, peer: &str, task: impl Fn(u64) -> F) {
        suite.case(self.workload, peer, || {
            self.time_with_default_heap(|| {
                coro_runtime::block_on(spawn_join(self.tasks, |i| coro_runtime::spawn(task(i))))
            })
        });
    }

    pub fn on_tokio<F>(self, suite: &Suite, peer: &str, build: fn() -> Runtime, task: impl Fn(u64) -> F)
    where
        F: Future<Output = u64> + Send + 'static,
    {
        suite.case(self.workload, peer, || {
            let rt = build();
            self.time(|| rt.block_on(spawn_join(self.tasks, |i| tokio::spawn(task(i)).map(Result::unwrap))))
        });
    }

    pub fn on_smol<F: Future<Output = u64>>(self, suite: &Suite, task: impl Fn(u64) -> F) {
        suite.case(self.workload, "smol", || {
            let ex = LocalExecutor::new();
            self.time(|| smol::block_on(ex.run(spawn_join(self.tasks, |i| ex.spawn(task(i))))))
        });
    }

    pub fn on_monoio<F: Future<Output = u64> + 'static>(self, suite: &Suite, timed: bool, task: impl Fn(u64) -> F) {
        suite.case(self.workload, "monoio", || {
            let builder = monoio::RuntimeBuilder::<monoio::IoUringDriver>::new();
            let wave = || spawn_join(self.tasks, |i| monoio::spawn(task(i)));
            if timed {
                let mut rt = builder.enable_timer().build().unwrap();
                self.time(|| rt.block_on(wave()))
            } else {
                let mut rt = builder.build().unwrap();
                self.time(|| rt.block_on(wave()))
            }
        });
    }

    pub fn on_fair_executors<F>(self, suite: &Suite, task: impl Fn(u64) -> F + Copy)
    where
        F: Future<Output = u64> + Send + 'static,
    {
        let Load { workload, tasks, .. } = self;
        self.on_tokio(suite, "tokio", tokio_bare, task);
        suite.case(workload, "tokio-local", || {
            let (rt, set) = (tokio_bare(), tokio::task::LocalSet::new());
            let spawn = |i| tokio::task::spawn_local(task(i)).map(Result::unwrap);
            self.time(|| set.block_on(&rt, spawn_join(tasks, spawn)))
        });
        suite.case(workload, "async-executor", || {
            let ex = LocalExecutor::new();
            self.time(|| future::block_on(ex.run(spawn_join(tasks, |i| ex.spawn(task(i))))))
        });
        suite.case(workload, "futures-localpool", || {
            let mut pool = futures::executor::LocalPool::new();
            let spawner = pool.spawner();
            self.time(|| pool.run_until(spawn_join(tasks, |i| spawner.spawn_local_with_handle(task(i)).unwrap())))
        });
    }
}
