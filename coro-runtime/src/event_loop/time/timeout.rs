//! A limit on how long something may take.

use super::Sleep;
use crate::awaitable::Awaitable;
use crate::budget::Budget;
use crate::clock::{self, Time};
use crate::event_loop::tasks::Scheduler;
use crate::stack::{self, Nested};
use core::pin::Pin;
use core::task::{Context, Poll, Waker, ready};
use core::time::Duration;
use std::time::Instant;

/// How many more polls work gets if the budget interrupts it just as its deadline passes. The bound is for endless work.
const GRACE_POLL_COUNT: u16 = 1024;

/// Awaits `work` for at most `duration`, and drops it when that has passed. If both happen at
/// once, `work` wins.
///
/// The time counts from this call or, if no loop is running yet, from the first poll.
///
/// ```
/// use coro_runtime::{Elapsed, block_on, timeout};
/// use std::{future::pending, time::Duration};
///
/// assert_eq!(block_on(timeout(Duration::from_secs(1), async { 7 })), Ok(7));
/// assert_eq!(block_on(timeout(Duration::from_millis(1), pending::<()>())), Err(Elapsed));
/// ```
#[inline]
pub fn timeout<F: Awaitable<Kind>, Kind>(duration: Duration, work: F) -> Timeout<F::Future> {
    let limit = if Scheduler::is_running() { Limit::start(super::sleep(duration)) } else { Limit::Unstarted(duration) };
    Timeout { work: Nested::new(work.into_child_future()), limit }
}

/// As [`timeout`], until `deadline`.
///
/// ```
/// use coro_runtime::{Elapsed, block_on, time::timeout_at};
/// use std::{future::pending, time::Instant};
///
/// assert_eq!(block_on(timeout_at(Instant::now(), pending::<()>())), Err(Elapsed));
/// ```
pub fn timeout_at<F: Awaitable<Kind>, Kind>(deadline: Instant, work: F) -> Timeout<F::Future> {
    Timeout { work: Nested::new(work.into_child_future()), limit: Limit::start(Sleep::until_instant(deadline)) }
}

#[derive(Debug)]
enum Limit {
    Unstarted(Duration),
    Started { sleep: Sleep, grace_poll_count: u16 },
}

impl Limit {
    #[inline]
    fn start(sleep: Sleep) -> Self {
        Self::Started { sleep, grace_poll_count: GRACE_POLL_COUNT }
    }

    #[cold]
    fn start_late(duration: Duration) -> Self {
        Scheduler::assert_running("timeout");
        Self::start(super::sleep(duration))
    }

    /// Whether unfinished work has expired. `poll_time` is from before the work's poll.
    #[inline]
    fn poll_expired(&mut self, waker: &Waker, poll_time: Time, is_interrupted: bool) -> Poll<()> {
        let Self::Started { sleep, grace_poll_count } = self else { unreachable!("`poll` has started the limit") };
        if !is_interrupted {
            *grace_poll_count = GRACE_POLL_COUNT;
        } else if poll_time < sleep.deadline {
            // Work that is busy before its deadline, and still is after it, has not finished in time.
            *grace_poll_count = 0;
        } else if *grace_poll_count > 0 {
            *grace_poll_count -= 1;
            waker.wake_by_ref();
            return Poll::Pending;
        }
        sleep.poll_deadline(waker)
    }
}

pin_project_lite::pin_project! {
    /// The future of [`timeout`] and [`timeout_at`], which have examples.
    #[derive(Debug)]
    #[must_use = "a timeout does nothing unless it is awaited"]
    pub struct Timeout<F> {
        #[pin]
        work: Nested<F>,
        limit: Limit,
    }
}

impl<F: Future> Future for Timeout<F> {
    type Output = Result<F::Output, Elapsed>;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        if stack::is_low() {
            return stack::grow(|| self.poll(context));
        }
        let mut this = self.project();
        if let Limit::Unstarted(duration) = *this.limit {
            *this.limit = Limit::start_late(duration);
        }
        let work = this.work.as_mut().get().expect("a timeout was polled after it expired");
        // The budget is checked before `work` may use it up, so busy work still times out.
        if !Budget::with(|budget| budget.try_proceed(context)) {
            return Poll::Pending;
        }
        let poll_time = clock::get_latest();
        let result = match work.poll(context) {
            Poll::Ready(output) => Ok(output),
            Poll::Pending => {
                ready!(this.limit.poll_expired(context.waker(), poll_time, Budget::with(Budget::has_refused)));
                this.work.clear();
                Err(Elapsed)
            }
        };
        Budget::with(Budget::spend);
        Poll::Ready(result)
    }
}

/// The error of a [`timeout`] that expired. It converts into an `io::Error` of the kind `TimedOut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elapsed;

impl core::fmt::Display for Elapsed {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("deadline has elapsed")
    }
}

impl core::error::Error for Elapsed {}

impl From<Elapsed> for std::io::Error {
    fn from(elapsed: Elapsed) -> Self {
        Self::new(std::io::ErrorKind::TimedOut, elapsed)
    }
}
