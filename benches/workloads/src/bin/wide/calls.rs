//! Calls, each written once and compiled as a coroutine, as a boxed future and as a plain one.

use coro_runtime::{Task, coro};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use std::convert::identity;
use std::hint::black_box;
use workloads::executors::{Load, tokio_bare};
use workloads::system::heap_bytes;
use workloads::{FIB_27, FIB_27_CALLS, Suite, spin, spin_boxed, sum_below, time, yield_once};

const CALLS: u64 = 500_000;

/// The workloads with no recursion. Each function gets `$attribute`, and each call goes through `$wrap`.
macro_rules! flat {
    (#[$attribute:meta] $wrap:path) => {
        #[$attribute]
        async fn leaf(i: u64) -> u64 {
            black_box(i)
        }

        #[$attribute]
        async fn suspending(i: u64) -> u64 {
            yield_once().await;
            i
        }

        #[$attribute]
        async fn holding<const WORDS: usize>(i: u64) -> u64 {
            let mut words = [i; WORDS];
            black_box(&mut words);
            yield_once().await;
            words[WORDS - 1]
        }

        #[$attribute]
        async fn middle(i: u64) -> u64 {
            $wrap(leaf(i)).await + $wrap(suspending(0)).await
        }

        #[$attribute]
        async fn request(i: u64) -> u64 {
            $wrap(middle(i)).await
        }

        /// Does not know the type of what it awaits.
        #[$attribute]
        async fn generic<F: Future<Output = u64>>(count: u64, child: impl Fn(u64) -> F) -> u64 {
            let mut total = 0;
            for i in 0..count {
                total += child(i).await;
            }
            total
        }

        pub fn flat_cases(suite: &Suite, peer: &str) {
            macro_rules! repeat {
                ($workload:literal, $count:expr, $child:expr) => {{
                    #[$attribute]
                    async fn repeat(count: u64) -> u64 {
                        let mut total = 0;
                        for i in 0..count {
                            total += $wrap($child(i)).await;
                        }
                        total
                    }
                    suite.case($workload, peer, || time($count, sum_below($count), || run(repeat(black_box($count)))));
                }};
            }
            repeat!("call_leaf", CALLS, leaf);
            repeat!("call_suspending", CALLS, suspending);
            repeat!("frame/16", CALLS, holding::<2>);
            repeat!("frame/65536", 5000, holding::<8192>);
            suite.case("call_generic", peer, || {
                time(CALLS, sum_below(CALLS), || run(generic(black_box(CALLS), |i| $wrap(leaf(i)))))
            });
            Load { workload: "on_tokio", waves: 200, tasks: 100, ops: 1 }.on_tokio(suite, peer, tokio_bare, request);
        }
    };
}

/// The workloads that recurse, likewise.
macro_rules! recursive {
    (#[$attribute:meta] $wrap:path) => {
        #[$attribute]
        async fn nest(depth: u64) -> u64 {
            if depth == 0 { 0 } else { $wrap(nest(depth - 1)).await + 1 }
        }

        struct Directory {
            name: String,
            children: Vec<Directory>,
        }

        impl Directory {
            /// Four children to a directory, and `levels` below this one.
            fn new(levels: u32) -> Self {
                let children = (0..4).filter(|_| levels > 0).map(|_| Self::new(levels - 1)).collect();
                Self { name: "d".into(), children }
            }

            #[$attribute]
            async fn size(&self, limit: &u64) -> Result<u64, String> {
                let mut total = self.name.len() as u64;
                for child in &self.children {
                    total += $wrap(child.size(limit)).await?;
                }
                if total > *limit { Err(self.name.clone()) } else { Ok(total) }
            }
        }

        pub fn recursive_cases(suite: &Suite, peer: &str) {
            suite.case("call_method", peer, || {
                const DIRECTORIES: u64 = (4u64.pow(8) - 1) / 3;
                let root = Directory::new(7);
                time(DIRECTORIES, DIRECTORIES, || spin_boxed(root.size(black_box(&u64::MAX)).map(Result::unwrap)))
            });
            for depth in [1000, 100_000, 1_000_000] {
                let repeats = 1_000_000 / depth;
                let nests = || (0..repeats).map(|_| run(nest(black_box(depth)))).sum();
                suite.case(&format!("nest/{depth}"), peer, || on_large_stack(|| time(1_000_000, 1_000_000, nests)));
            }
            suite.case("after_burst", peer, || {
                let before = heap_bytes();
                let burst: Vec<_> = (0..1_000_000).map(|_| $wrap(nest(0))).collect();
                drop(black_box(burst));
                vec![(heap_bytes() - before) / 1024.0]
            });
        }
    };
}

/// A boxed recursion needs stack in step with its depth.
fn on_large_stack(measure: impl FnOnce() -> Vec<f64> + Send) -> Vec<f64> {
    let thread = std::thread::Builder::new().stack_size(1 << 30);
    std::thread::scope(|scope| thread.spawn_scoped(scope, measure).unwrap().join().unwrap())
}

mod with_coro {
    use super::{spin as run, *};
    flat!(
        #[coro]
        identity
    );
    recursive!(
        #[coro]
        identity
    );
}

mod boxed {
    use super::{spin_boxed as run, *};
    flat!(
        #[cfg(true)]
        Box::pin
    );
    recursive!(
        #[cfg(true)]
        Box::pin
    );
}

mod inline {
    use super::{spin_boxed as run, *};
    flat!(
        #[cfg(true)]
        identity
    );
}

#[coro]
fn fib_task(n: u64) -> Task<'static, u64> {
    if n < 2 { n } else { fib_task(n - 1).await + fib_task(n - 2).await }
}

fn fib_boxed(n: u64) -> LocalBoxFuture<'static, u64> {
    Box::pin(async move { if n < 2 { n } else { fib_boxed(n - 1).await + fib_boxed(n - 2).await } })
}

pub fn cases(suite: &Suite) {
    suite.case("call_task", "coro", || time(FIB_27_CALLS, FIB_27, || spin(fib_task(black_box(27)))));
    suite.case("call_task", "box-pin", || time(FIB_27_CALLS, FIB_27, || spin(fib_boxed(black_box(27)))));
    with_coro::flat_cases(suite, "coro");
    with_coro::recursive_cases(suite, "coro");
    boxed::flat_cases(suite, "box-pin");
    boxed::recursive_cases(suite, "box-pin");
    inline::flat_cases(suite, "inline");
}
