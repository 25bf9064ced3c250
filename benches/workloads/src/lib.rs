//! What the workload programs share.
//!
//! With no arguments, a program lists its cases as `workload<TAB>peer`. Given one of those pairs, it
//! runs the case and prints `row<TAB>sample sample ...`, with a sample for each round.

pub mod executors;
pub mod system;

use std::hint::black_box;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// The cases of one program.
pub struct Suite {
    /// The workload and the peer to run, or nothing to list them all.
    selected: Vec<String>,
}

impl Suite {
    /// Reads the command line.
    pub fn from_args() -> Self {
        Self { selected: std::env::args().skip(1).collect() }
    }

    /// Declares a case, whose `measure` gives a sample for each round. This project's peer is `coro`.
    pub fn case(&self, workload: &str, peer: &str, measure: impl FnOnce() -> Vec<f64>) {
        if self.selects(workload, peer) {
            print_row(workload, measure());
        }
    }

    /// Declares a case that gives the rows `workload/metric`, and calls `round` for each sample of them.
    pub fn metrics<const N: usize>(
        &self,
        workload: &str,
        peer: &str,
        metrics: [&str; N],
        round: impl FnMut() -> [f64; N],
    ) {
        if self.selects(workload, peer) {
            let samples = rounds(round);
            for (i, metric) in metrics.iter().enumerate() {
                print_row(&format!("{workload}/{metric}"), samples.iter().map(|sample| sample[i]).collect());
            }
        }
    }

    fn selects(&self, workload: &str, peer: &str) -> bool {
        if self.selected.is_empty() {
            println!("{workload}\t{peer}");
        }
        let selected = self.selected == [workload, peer];
        if selected {
            system::pin();
        }
        selected
    }
}

fn print_row(row: &str, samples: Vec<f64>) {
    println!("{row}\t{}", samples.iter().map(f64::to_string).collect::<Vec<_>>().join(" "));
}

/// Calls `round` 3 times, and up to 25 while that takes under 0.2 s. `ROUNDS=n` fixes the number.
pub fn rounds<T>(mut round: impl FnMut() -> T) -> Vec<T> {
    let fixed = std::env::var("ROUNDS").ok().map(|n| n.parse().expect("ROUNDS is a number"));
    let (min_count, max_count) = fixed.map_or((3, 25), |n| (n, n));
    let start = Instant::now();
    (0..max_count)
        .take_while(|&i| i < min_count || start.elapsed() < Duration::from_millis(200))
        .map(|_| round())
        .collect()
}

/// Nanoseconds per operation for each round of `run`, which does `ops` and must return `expected`.
pub fn time(ops: u64, expected: u64, mut run: impl FnMut() -> u64) -> Vec<f64> {
    rounds(|| {
        let start = Instant::now();
        let actual = timed(&mut run);
        let elapsed = start.elapsed();
        assert_eq!(actual, expected, "wrong result");
        elapsed.as_nanos() as f64 / ops as f64
    })
}

/// Gives the measured code a name, for `valgrind --tool=callgrind '--toggle-collect=workloads::timed*'`.
#[inline(never)]
fn timed(run: &mut impl FnMut() -> u64) -> u64 {
    black_box(run())
}

/// The 27th Fibonacci number, and the calls that a naive recursion makes for it.
pub const FIB_27: u64 = 196_418;
pub const FIB_27_CALLS: u64 = 635_621;

/// 0 + 1 + ... + (n - 1)
pub const fn sum_below(n: u64) -> u64 {
    n * (n - 1) / 2
}

/// The trivial executor: polls until done. The optimiser sees neither the future's value nor the waker.
pub fn spin(future: impl Future<Output = u64> + Unpin) -> u64 {
    let mut future = black_box(future);
    let mut context = Context::from_waker(black_box(Waker::noop()));
    loop {
        if let Poll::Ready(value) = Pin::new(&mut future).poll(&mut context) {
            return value;
        }
    }
}

/// [`spin`] for a plain future, whose type is erased as a task's is.
pub fn spin_boxed(future: impl Future<Output = u64>) -> u64 {
    spin(futures::FutureExt::boxed_local(future))
}

/// Suspends once and is ready again at once, on any executor.
#[inline]
pub fn yield_once() -> impl Future<Output = ()> {
    let mut yielded = false;
    std::future::poll_fn(move |cx| {
        if std::mem::replace(&mut yielded, true) {
            return Poll::Ready(());
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    })
}
