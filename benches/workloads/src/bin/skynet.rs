//! skynet: a tree of a million leaf tasks, ten children to a node, on two threads.

use coro_runtime::{SendTask, block_on, coro, parallel};
use futures::FutureExt;
use std::hint::black_box;
use tokio::runtime::Builder;
use workloads::executors::spawn_join;
use workloads::system::{disable_heap_trimming, unpin};
use workloads::{Suite, sum_below, time};

#[expect(clippy::manual_async_fn, reason = "the recursion needs the explicit Send bound")]
fn skynet_tokio(first: u64, leaves: u64) -> impl Future<Output = u64> + Send {
    async move {
        if leaves == 1 {
            return black_box(first);
        }
        let each = leaves / 10;
        spawn_join(10, |i| tokio::spawn(skynet_tokio(first + i * each, each)).map(Result::unwrap)).await
    }
}

#[coro]
fn skynet_coro(first: u64, leaves: u64) -> SendTask<'static, u64> {
    if leaves == 1 {
        return black_box(first);
    }
    let each = leaves / 10;
    spawn_join(10, |i| parallel::spawn(skynet_coro(first + i * each, each))).await
}

/// One heap job per node.
fn skynet_scope(first: u64, leaves: u64) -> u64 {
    if leaves == 1 {
        return black_box(first);
    }
    let (each, mut sums) = (leaves / 10, [0; 10]);
    rayon::scope(|scope| {
        for (i, sum) in (0..).zip(&mut sums) {
            scope.spawn(move |_| *sum = skynet_scope(first + i * each, each));
        }
    });
    sums.iter().sum()
}

/// `count` siblings, split by `join` until each is a stealable stack job of its own.
fn skynet_join(first: u64, leaves: u64, count: u64) -> u64 {
    match (leaves, count) {
        (1, 1) => black_box(first),
        (_, 1) => skynet_join(first, leaves / 10, 10),
        _ => {
            let half = count / 2;
            let (a, b) = rayon::join(
                || skynet_join(first, leaves, half),
                || skynet_join(first + half * leaves, leaves, count - half),
            );
            a + b
        }
    }
}

fn main() {
    let suite = &Suite::from_args();
    const LEAVES: u64 = 1_000_000;
    const TASKS: u64 = 1_111_111;
    suite.case("skynet", "tokio", || {
        unpin();
        disable_heap_trimming();
        let rt = Builder::new_multi_thread().worker_threads(2).build().unwrap();
        time(TASKS, sum_below(LEAVES), || rt.block_on(rt.spawn(skynet_tokio(0, black_box(LEAVES)))).unwrap())
    });
    suite.case("skynet", "coro", || {
        unpin();
        rayon::ThreadPoolBuilder::new().num_threads(2).build_global().unwrap();
        time(TASKS, sum_below(LEAVES), || block_on(parallel::spawn(skynet_coro(0, black_box(LEAVES)))))
    });
    let on_rayon = |root: fn(u64) -> u64| {
        unpin();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        time(TASKS, sum_below(LEAVES), || pool.install(|| root(black_box(LEAVES))))
    };
    suite.case("skynet", "rayon-scope", || on_rayon(|leaves| skynet_scope(0, leaves)));
    suite.case("skynet", "rayon-join", || on_rayon(|leaves| skynet_join(0, leaves, 1)));
}
