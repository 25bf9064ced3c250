//! The same workloads on this project's loop: `coro` with `#[coro]` functions, and `coro-plain`
//! with the peers' own `async` bodies.

use crate::{FANOUT, REQUESTS, SECOND, SPAWN, SPAWN_WARM, SWITCH, TIMEOUT, TRIPS, bytes_per_sleeper, make_children};
use coro_runtime::mpsc::{Receiver, Sender, channel};
use coro_runtime::{block_on, coro, sleep, spawn, timeout, when_all, yield_now};
use futures::FutureExt;
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use workloads::executors::STARTED;
use workloads::{Suite, time, yield_once};

#[coro]
async fn identity(i: u64) -> u64 {
    black_box(i)
}

#[coro]
async fn switcher(i: u64) -> u64 {
    STARTED.fetch_add(1, Relaxed);
    for _ in 0..SWITCH.ops {
        yield_now().await;
    }
    assert_eq!(STARTED.load(Relaxed), SWITCH.tasks, "the tasks were not interleaved");
    i
}

/// As `switcher`, whose loop is a nested `async` block because `SWITCH` is a temporary of its head.
#[coro]
async fn switcher_unnested(i: u64) -> u64 {
    STARTED.fetch_add(1, Relaxed);
    let yield_count = SWITCH.ops;
    for _ in 0..yield_count {
        yield_now().await;
    }
    assert_eq!(STARTED.load(Relaxed), SWITCH.tasks, "the tasks were not interleaved");
    i
}

#[coro]
async fn child(value: u64) -> u64 {
    yield_once().await;
    black_box(value)
}

#[coro]
async fn repeat(mut value: u64) -> u64 {
    for _ in 0..TIMEOUT.ops {
        value = timeout(SECOND, child(value)).await.unwrap();
    }
    value
}

#[coro]
async fn fanout(i: u64) -> u64 {
    let (a, b, c) = timeout(SECOND, when_all((child(i), child(1), child(2)))).await.unwrap();
    a + b + c - 3
}

#[coro]
async fn handle_request(i: u64) -> u64 {
    timeout(SECOND, when_all(make_children(i, child))).await.unwrap().iter().sum()
}

#[coro]
async fn respond(mut pinged: Receiver<u64>, pong: Sender<u64>) {
    for _ in 0..TRIPS {
        let value = pinged.recv().await.unwrap();
        pong.send(value + 1).await.unwrap();
    }
}

#[coro]
async fn play() -> u64 {
    let ((ping, pinged), (pong, mut ponged)) = (channel(1), channel(1));
    let (responder, mut value) = (spawn(respond(pinged, pong)), 0);
    for _ in 0..TRIPS {
        ping.send(value).await.unwrap();
        value = ponged.recv().await.unwrap();
    }
    responder.await;
    value
}

#[coro]
async fn sleeper() {
    STARTED.fetch_add(1, Relaxed);
    sleep(3600 * SECOND).await;
}

pub fn cases(suite: &Suite) {
    for load in [SPAWN, SPAWN_WARM] {
        load.on_coro(suite, "coro", identity);
        load.on_coro(suite, "coro-plain", |i| async move { black_box(i) });
    }
    SWITCH.on_coro(suite, "coro", switcher);
    SWITCH.on_coro(suite, "coro-unnested", switcher_unnested);
    SWITCH.on_coro(suite, "coro-plain", |i| crate::switcher(i, yield_once));
    suite.case("pingpong", "coro", || time(TRIPS, TRIPS, || block_on(async { spawn(play()).await })));
    TIMEOUT.on_coro(suite, "coro", repeat);
    TIMEOUT.on_coro(suite, "coro-plain", |i| {
        crate::repeat(i, |value| timeout(SECOND, crate::child(value)).map(Result::unwrap))
    });
    FANOUT.on_coro(suite, "coro", fanout);
    REQUESTS.on_coro(suite, "coro", handle_request);
    REQUESTS.on_coro(suite, "coro-plain", |i| async move {
        timeout(SECOND, when_all(make_children(i, crate::child))).await.unwrap().iter().sum()
    });
    suite.case("idle_bytes", "coro", || vec![block_on(bytes_per_sleeper(|| drop(spawn(sleeper()))))]);
}
