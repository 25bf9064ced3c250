//! spawn, switch, pingpong, timeout, fanout, requests and idle_bytes.

mod ours;

use futures::FutureExt;
use futures::future::join_all;
use smol::{LocalExecutor, Timer, future};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Poll, Waker};
use std::time::Duration;
use workloads::executors::{Load, STARTED, tokio_bare, tokio_timed};
use workloads::system::heap_bytes;
use workloads::{Suite, time, yield_once};

const SECOND: Duration = Duration::from_secs(1);

const SPAWN: Load = Load { workload: "spawn", waves: 1, tasks: 100_000, ops: 1 };
/// The same number of tasks, few enough at a time to stay in cache and cause no page faults.
const SPAWN_WARM: Load = Load { workload: "spawn_warm", waves: 1000, tasks: 100, ops: 1 };
const SWITCH: Load = Load { workload: "switch", waves: 1, tasks: 1000, ops: 1000 };
const TIMEOUT: Load = Load { workload: "timeout", waves: 1, tasks: 10_000, ops: 20 };
const FANOUT: Load = Load { workload: "fanout", waves: 100, tasks: 1000, ops: 1 };
const REQUESTS: Load = Load { workload: "requests", waves: 200, tasks: 500, ops: 1 };
const TRIPS: u64 = 200_000;

thread_local!(static PARKED: Cell<Option<Waker>> = const { Cell::new(None) });

/// `yield_once` for monoio, which runs a self-woken task again at once instead of switching.
/// The task parks, and the next one to park or finish (see `relayed`) wakes it.
fn relay() -> impl Future<Output = ()> {
    let mut parked = false;
    future::poll_fn(move |cx| {
        if std::mem::replace(&mut parked, true) {
            return Poll::Ready(());
        }
        park(Some(cx.waker().clone()));
        Poll::Pending
    })
}

fn park(waker: Option<Waker>) {
    if let Some(previous) = PARKED.replace(waker) {
        previous.wake();
    }
}

fn relayed<F: Future>(task: F) -> impl Future<Output = F::Output> {
    task.inspect(|_| park(None))
}

async fn switcher<Y: Future>(i: u64, yield_now: impl Fn() -> Y) -> u64 {
    STARTED.fetch_add(1, Relaxed);
    for _ in 0..SWITCH.ops {
        yield_now().await;
    }
    assert_eq!(STARTED.load(Relaxed), SWITCH.tasks, "the tasks were not interleaved");
    i
}

async fn child(value: u64) -> u64 {
    yield_once().await;
    black_box(value)
}

async fn repeat<F: Future<Output = u64>>(i: u64, guarded: impl Fn(u64) -> F) -> u64 {
    let mut value = i;
    for _ in 0..TIMEOUT.ops {
        value = guarded(value).await;
    }
    value
}

fn tokio_timeout<F: Future>(op: F) -> impl Future<Output = F::Output> {
    tokio::time::timeout(SECOND, op).map(Result::unwrap)
}

fn smol_timeout<F: Future>(op: F) -> impl Future<Output = F::Output> {
    future::or(op, Timer::after(SECOND).map(|_| panic!("timed out")))
}

fn monoio_timeout<F: Future>(op: F) -> impl Future<Output = F::Output> {
    monoio::time::timeout(SECOND, op).map(Result::unwrap)
}

async fn join3(i: u64) -> u64 {
    let (a, b, c) = tokio::join!(child(i), child(1), child(2));
    a + b + c - 3
}

fn fanout(suite: &Suite) {
    FANOUT.on_tokio(suite, "tokio-join", tokio_timed, |i| async move { tokio_timeout(join3(i)).await });
    FANOUT.on_tokio(suite, "tokio-join_all", tokio_timed, |i| async move {
        tokio_timeout(join_all([i, 1, 2].map(child))).await.iter().sum::<u64>() - 3
    });
    FANOUT.on_smol(suite, |i| async move {
        let (a, (b, c)) = smol_timeout(future::zip(child(i), future::zip(child(1), child(2)))).await;
        a + b + c - 3
    });
}

/// The children of request `i`: from 4 to 12, whose results add up to `i`.
fn make_children<F>(i: u64, child: impl Fn(u64) -> F) -> Vec<F> {
    (0..4 + i % 9).map(|index| child(if index == 0 { i } else { 0 })).collect()
}

fn requests(suite: &Suite) {
    REQUESTS.on_tokio(suite, "tokio", tokio_timed, |i| async move {
        tokio_timeout(join_all(make_children(i, child))).await.iter().sum()
    });
    REQUESTS.on_smol(suite, |i| async move { smol_timeout(join_all(make_children(i, child))).await.iter().sum() });
}

fn pingpong(suite: &Suite) {
    // Two spawned tasks pass a counter back and forth; evaluates to the pinging task's handle.
    macro_rules! play {
        ($channel:path, $spawn:expr) => {{
            #[allow(unused_mut)]
            let ((ping, mut pinged), (pong, mut ponged)) = ($channel(1), $channel(1));
            let responder = $spawn(async move {
                for _ in 0..TRIPS {
                    let value: u64 = pinged.recv().await.unwrap();
                    pong.send(value + 1).await.unwrap();
                }
            });
            $spawn(async move {
                let mut value = 0;
                for _ in 0..TRIPS {
                    ping.send(value).await.unwrap();
                    value = ponged.recv().await.unwrap();
                }
                let _ = responder.await;
                value
            })
        }};
    }
    suite.case("pingpong", "tokio", || {
        let rt = tokio_bare();
        time(TRIPS, TRIPS, || rt.block_on(play!(tokio::sync::mpsc::channel, |task| rt.spawn(task))).unwrap())
    });
    suite.case("pingpong", "async-channel", || {
        let ex = LocalExecutor::new();
        time(TRIPS, TRIPS, || future::block_on(ex.run(play!(async_channel::bounded, |task| ex.spawn(task)))))
    });
}

async fn sleeper<S: Future>(sleep: impl FnOnce(Duration) -> S) {
    STARTED.fetch_add(1, Relaxed);
    sleep(3600 * SECOND).await;
}

/// Heap growth per task, once a million detached tasks are asleep.
async fn bytes_per_sleeper(spawn: impl Fn()) -> f64 {
    const TASKS: u64 = 1_000_000;
    STARTED.store(0, Relaxed);
    let before = heap_bytes();
    // In batches, so that the run queue's high-water mark is not charged to the tasks.
    for spawned in (1000..=TASKS).step_by(1000) {
        (0..1000).for_each(|_| spawn());
        while STARTED.load(Relaxed) < spawned {
            yield_once().await;
        }
    }
    (heap_bytes() - before) / TASKS as f64
}

fn idle_bytes(suite: &Suite) {
    // One round: it is a count, and later rounds would reuse what the first left allocated.
    let tokio = || tokio_timed().block_on(bytes_per_sleeper(|| drop(tokio::spawn(sleeper(tokio::time::sleep)))));
    let smol = || {
        let ex = LocalExecutor::new();
        smol::block_on(ex.run(bytes_per_sleeper(|| ex.spawn(sleeper(Timer::after)).detach())))
    };
    suite.case("idle_bytes", "tokio", || vec![tokio()]);
    suite.case("idle_bytes", "smol", || vec![smol()]);
}

fn main() {
    let suite = &Suite::from_args();
    ours::cases(suite);
    for load in [SPAWN, SPAWN_WARM] {
        load.on_fair_executors(suite, |i| async move { black_box(i) });
        load.on_monoio(suite, false, |i| async move { black_box(i) });
    }
    SWITCH.on_fair_executors(suite, |i| switcher(i, yield_once));
    SWITCH.on_tokio(suite, "tokio-yield_now", tokio_bare, |i| switcher(i, tokio::task::yield_now));
    SWITCH.on_monoio(suite, false, |i| relayed(switcher(i, relay)));
    pingpong(suite);
    TIMEOUT.on_tokio(suite, "tokio", tokio_timed, |i| repeat(i, |value| tokio_timeout(child(value))));
    TIMEOUT.on_smol(suite, |i| repeat(i, |value| smol_timeout(child(value))));
    TIMEOUT.on_monoio(suite, true, |i| {
        relayed(repeat(i, |value| monoio_timeout(relay().map(move |()| black_box(value)))))
    });
    fanout(suite);
    requests(suite);
    idle_bytes(suite);
}
