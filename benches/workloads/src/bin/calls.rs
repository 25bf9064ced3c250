//! call and deep_resume.

use coro_runtime::coro;
use std::hint::black_box;
use workloads::{FIB_27, FIB_27_CALLS, Suite, spin, spin_boxed, time, yield_once};

const RESUMES: u64 = 100_000;

async fn fib(n: u64) -> u64 {
    if n < 2 { n } else { Box::pin(fib(n - 1)).await + Box::pin(fib(n - 2)).await }
}

#[coro]
async fn fib_coro(n: u64) -> u64 {
    if n < 2 { n } else { fib_coro(n - 1).await + fib_coro(n - 2).await }
}

#[async_trait::async_trait]
trait Fib: Sync {
    async fn fib(&self, n: u64) -> u64;
}

#[async_trait::async_trait]
impl Fib for () {
    async fn fib(&self, n: u64) -> u64 {
        let this: &dyn Fib = black_box(self);
        if n < 2 { n } else { this.fib(n - 1).await + this.fib(n - 2).await }
    }
}

/// `depth` frames, the last of which suspends `RESUMES` times.
async fn chain(depth: u64) -> u64 {
    if depth > 1 {
        return Box::pin(chain(depth - 1)).await + 1;
    }
    let mut resumes = 0;
    while resumes < RESUMES {
        yield_once().await;
        resumes += 1;
    }
    resumes + 1
}

#[coro]
async fn chain_coro(depth: u64) -> u64 {
    if depth > 1 {
        return chain_coro(depth - 1).await + 1;
    }
    let mut resumes = 0;
    while resumes < RESUMES {
        yield_once().await;
        resumes += 1;
    }
    resumes + 1
}

fn main() {
    let suite = &Suite::from_args();
    suite.case("call", "coro", || time(FIB_27_CALLS, FIB_27, || spin(fib_coro(black_box(27)))));
    suite.case("call", "box-pin", || time(FIB_27_CALLS, FIB_27, || spin_boxed(fib(black_box(27)))));
    suite.case("call", "async-trait", || time(FIB_27_CALLS, FIB_27, || spin(().fib(black_box(27)))));
    for depth in [1, 10, 100, 1000] {
        suite.case(&format!("deep_resume/{depth}"), "coro", || {
            time(RESUMES, RESUMES + depth, || spin(chain_coro(black_box(depth))))
        });
        suite.case(&format!("deep_resume/{depth}"), "box-pin", || {
            time(RESUMES, RESUMES + depth, || spin_boxed(chain(black_box(depth))))
        });
    }
}
