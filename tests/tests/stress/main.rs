//! Runs random mixes of spawns, cancellation, timers, sockets and threads. It fails on a wrong result, a hang, a live
//! frame or an open descriptor.
//!
//! A seed fixes the operations of a round, but not the interleaving of its threads. `STRESS_SEED` is the first seed, and
//! `STRESS_SECONDS` runs for that long in place of a fixed number of rounds.

#![cfg(target_os = "linux")]

mod operations;
mod sockets;

use coro_runtime::{block_on, lifecycle, spawn, when_all};
use fastrand::Rng;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const DEFAULT_ROUND_COUNT: u64 = 40;
const HANG_TIMEOUT: Duration = Duration::from_secs(60);

fn read_variable(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap_or_else(|error| panic!("{name}={value}: {error}")))
}

fn count_descriptors() -> usize {
    std::fs::read_dir("/proc/self/fd").unwrap().count()
}

/// Runs two loops, each twice.
fn run_round(seed: u64) {
    let run_loop = |mut random: Rng| {
        for _ in 0..2 {
            block_on(async { when_all((0..8).map(|_| spawn(operations::run_random(random.fork(), 4)))).await });
        }
    };
    let mut random = Rng::with_seed(seed);
    let threads = [random.fork(), random.fork()].map(|random| thread::spawn(move || run_loop(random)));
    threads.into_iter().for_each(|thread| thread.join().unwrap());
}

#[test]
fn random_operations_finish_and_leak_nothing() {
    // The panic of a detached task or thread fails the test too.
    let (panic_sender, panics) = mpsc::channel();
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        let _ = panic_sender.send(info.to_string());
        default_hook(info);
    }));

    let (start, descriptor_count) = (Instant::now(), count_descriptors());
    let (first_seed, duration) = (read_variable("STRESS_SEED").unwrap_or(0), read_variable("STRESS_SECONDS"));
    let should_run = |&seed: &u64| match duration {
        Some(seconds) => start.elapsed().as_secs() < seconds,
        None => seed - first_seed < DEFAULT_ROUND_COUNT,
    };
    let mut round_count = 0;
    for seed in (first_seed..).take_while(should_run) {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || (run_round(seed), sender.send(())));
        assert_ne!(receiver.recv_timeout(HANG_TIMEOUT), Err(RecvTimeoutError::Timeout), "seed {seed} hangs");

        // The threads and `parallel` tasks of cancelled operations may still be running.
        let deadline = Instant::now() + HANG_TIMEOUT;
        while let resources = (lifecycle::live_frames(), count_descriptors())
            && resources != (vec![], descriptor_count)
        {
            assert!(
                Instant::now() < deadline,
                "seed {seed} leaks: {resources:?}, expected {descriptor_count} descriptors"
            );
            thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(panics.try_recv().ok(), None, "seed {seed} panics");
        round_count += 1;
    }
    println!("{round_count} rounds");
}
