//! dyn_call and dyn_call_flat.

use async_trait::async_trait;
use coro_runtime::coro;
use std::hint::black_box;
use workloads::{FIB_27, FIB_27_CALLS, Suite, spin, time};

const CALLS: u64 = 1_000_000;

/// The same trait and impl, under each attribute.
macro_rules! cases {
    ($attribute:ident, $suite:expr, $peer:literal) => {{
        #[$attribute]
        trait Service: Sync {
            async fn fib(&self, n: u64) -> u64;
            async fn step(&self, total: u64) -> u64;
            async fn repeat(&self, calls: u64) -> u64;
        }

        #[$attribute]
        impl Service for u64 {
            async fn fib(&self, n: u64) -> u64 {
                let this: &dyn Service = black_box(self);
                if n < 2 { n } else { this.fib(n - 1).await + this.fib(n - 2).await }
            }

            async fn step(&self, total: u64) -> u64 {
                total + self
            }

            async fn repeat(&self, calls: u64) -> u64 {
                let (this, mut total) = (black_box::<&dyn Service>(self), 0);
                for _ in 0..calls {
                    total = this.step(total).await;
                }
                total
            }
        }

        $suite.case("dyn_call", $peer, || time(FIB_27_CALLS, FIB_27, || spin(1.fib(black_box(27)))));
        $suite.case("dyn_call_flat", $peer, || time(CALLS, CALLS, || spin(1.repeat(black_box(CALLS)))));
    }};
}

fn main() {
    let suite = Suite::from_args();
    cases!(coro, suite, "coro");
    cases!(async_trait, suite, "async-trait");
}
