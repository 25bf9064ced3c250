//! A workload of nested streams, joins and resumers, for the tests that move it between threads.

use coro_runtime::{Awaiter, Caller, SendAsyncGenerator, Suspend, coro, when_all, yield_now};
use futures::StreamExt;
use std::pin::Pin;
use std::thread::{self, JoinHandle};

const DEPTH: u32 = 6;
pub const LEAF_COUNT: u32 = 1 << DEPTH;

/// Is resumed by a new thread, which races with the suspension.
#[derive(Default)]
struct ResumeFromThread(Option<JoinHandle<()>>);

impl Awaiter for ResumeFromThread {
    type Output = ();

    fn await_suspend(mut self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
        let resumer = caller.resumer();
        self.0 = Some(thread::spawn(move || resumer.resume()));
        Suspend::Yes
    }

    fn await_resume(mut self: Pin<&mut Self>) {
        self.0.take().unwrap().join().unwrap();
    }
}

#[coro]
pub fn walk_tree(depth: u32) -> SendAsyncGenerator<'static, Box<u32>> {
    yield_now().await;
    let Some(child_depth) = depth.checked_sub(1) else { return co_yield!(Box::new(1)) };
    co_yield_from!(walk_tree(child_depth));
    if depth == DEPTH - 1 {
        ResumeFromThread::default().await;
    }
    co_yield_from!(walk_tree(child_depth));
}

/// Returns `2 * LEAF_COUNT`.
#[coro]
pub async fn count_leaves() -> u32 {
    let sum_tree = || walk_tree(DEPTH).fold(0, |sum, leaf| std::future::ready(sum + *leaf));
    let (left, right) = when_all((sum_tree(), sum_tree())).await;
    left + right
}
