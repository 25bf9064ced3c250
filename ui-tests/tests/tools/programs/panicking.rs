use coro_runtime::{SuspendAlways, block_on, when_all, yield_now};
use std::task::{Context, Waker};

#[coro]
async fn fail(suspends: bool) {
    if suspends {
        SuspendAlways.await;
    }
    panic!("expected");
}

#[coro]
async fn recurse(depth: usize, suspends: bool) {
    if depth == 0 {
        fail(suspends).await;
    } else {
        recurse(depth - 1, suspends).await;
    }
}

#[coro]
async fn join_children(depth: usize, suspends: bool) {
    when_all((recurse(depth, suspends), yield_now())).await;
}

#[coro]
async fn serve(depth: usize, suspends: bool) {
    let mut results = Vec::new();
    results.push(join_children(depth, suspends).await);
}

fn main() {
    match &*std::env::args().nth(1).unwrap() {
        "event_loop" => block_on(serve(1, true)),
        "deep" => block_on(serve(150, true)),
        "immediate" => block_on(serve(0, false)),
        _ => {
            let mut task = std::pin::pin!(serve(1, true));
            while task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {}
        }
    }
}
