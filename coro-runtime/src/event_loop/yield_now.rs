//! Lets the other tasks run.

use super::tasks::Scheduler;
use core::pin::Pin;
use core::task::{Context, Poll};

/// Goes to the back of the ready queue, and lets the loop poll its timers and sockets. It works
/// on any executor.
///
/// ```
/// use coro_runtime::{block_on, coro, spawn, yield_now};
///
/// #[coro]
/// async fn let_other_run() {
///     let other = spawn(async {});
///     yield_now().await;
///     assert!(other.is_finished());
/// }
///
/// block_on(let_other_run());
/// ```
#[inline]
pub fn yield_now() -> impl Future<Output = ()> + Unpin {
    YieldNow { has_yielded: false }
}

struct YieldNow {
    has_yielded: bool,
}

impl Future for YieldNow {
    type Output = ();

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        if core::mem::replace(&mut self.has_yielded, true) {
            return Poll::Ready(());
        }
        Scheduler::with(|scheduler| {
            scheduler.should_poll_events.set(true);
            scheduler.wake_by_ref(context.waker());
        });
        Poll::Pending
    }
}
