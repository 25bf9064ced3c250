//! Recursion through a join or a timeout. At 16 bytes a level, no boxed future would reach `DEPTH` on this stack.

use crate::support::*;
use coro_runtime::*;
use std::cell::Cell;
use std::future::{pending, poll_fn, ready};
use std::task::{Poll, Waker};
use std::time::Duration;

const DEPTH: usize = 20_000;

/// Awaits `leaf` at the bottom of `depth` levels of each kind in turn, and returns `depth`.
#[coro]
fn descend<'a>(depth: usize, leaf: Task<'a, ()>) -> Task<'a, usize> {
    if depth == 0 {
        leaf.await;
        return 0;
    }
    let child = descend(depth - 1, leaf);
    let child_depth = match depth * 4 / (DEPTH + 1) {
        0 => when_all((child, ready(()))).await.0,
        1 => when_all([child]).await[0],
        2 => when_any((child, pending())).await.1,
        _ => timeout(Duration::MAX, child).await.unwrap(),
    };
    child_depth + 1
}

#[coro]
fn to_task<'a>(future: impl Future<Output = ()> + 'a) -> Task<'a, ()> {
    future.await
}

#[test]
fn a_deep_recursion_is_woken_from_its_leaf_and_finishes() {
    on_small_stack(|| {
        let leaf = to_task(async {
            yield_now().await;
            sleep(ms(1)).await;
        });
        assert_eq!(block_on(descend(DEPTH, leaf)), DEPTH);
    });
}

#[test]
fn a_deep_recursion_is_cancelled_and_its_waker_outlives_it() {
    on_small_stack(|| {
        let (log, leaf_waker) = (Log::default(), Cell::new(None::<Waker>));
        let leaf = to_task(poll_fn(|context| {
            leaf_waker.set(Some(context.waker().clone()));
            Poll::Pending
        }));
        let leaf = to_task(async { (log.guard("dropped"), leaf.await).1 });
        assert!(block_on(poll_once(&mut descend(DEPTH, leaf))).is_pending());
        assert_eq!(log.text(), "dropped");
        leaf_waker.take().unwrap().wake();
    });
}

#[test]
fn a_panic_unwinds_a_deep_recursion() {
    on_small_stack(|| {
        let leaf = to_task(async { std::panic::resume_unwind(Box::new("in the leaf")) });
        assert_eq!(panic_of(|| block_on(descend(DEPTH, leaf))), "in the leaf");
    });
}

#[test]
fn a_dump_shows_every_level_of_a_deep_recursion() {
    on_small_stack(|| {
        let mut backtrace = block_on(async { spawn(descend(DEPTH, to_task(pending()))).backtrace().await.unwrap() });
        let chains = std::iter::successors(backtrace.chains.first(), |chain| chain.branches.first());
        assert_eq!(chains.count(), DEPTH + 1);

        let mut line_count = LineCount(0);
        std::fmt::write(&mut line_count, format_args!("{backtrace}")).unwrap();
        assert_eq!(line_count.0, DEPTH + 3, "a heading, the levels, and the leaf");
        while let Some(chain) = backtrace.chains.pop() {
            backtrace.chains = chain.branches;
        }
    });
}

struct LineCount(usize);

impl std::fmt::Write for LineCount {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0 += usize::from(text.ends_with('\n'));
        Ok(())
    }
}
