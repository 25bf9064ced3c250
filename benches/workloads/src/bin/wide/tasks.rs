//! Few tasks, and very many.

use coro_runtime::coro;
use workloads::executors::{Load, tokio_bare};
use workloads::{Suite, yield_once};

const LOADS: [Load; 3] = [
    Load { workload: "tasks/10", waves: 20_000, tasks: 10, ops: 1 },
    Load { workload: "tasks/100000", waves: 2, tasks: 100_000, ops: 1 },
    Load { workload: "tasks/1000000", waves: 1, tasks: 1_000_000, ops: 1 },
];

async fn plain(i: u64) -> u64 {
    yield_once().await;
    i
}

#[coro]
async fn lowered(i: u64) -> u64 {
    yield_once().await;
    i
}

pub fn cases(suite: &Suite) {
    for load in LOADS {
        load.on_coro(suite, "coro", lowered);
        load.on_tokio(suite, "tokio", tokio_bare, plain);
        load.on_smol(suite, plain);
    }
}
