//! Waiting for a moment in time.

use super::timers;
use crate::budget;
use crate::clock::{self, Time};
use crate::event_loop::key::Key;
use crate::event_loop::remote::Message;
use crate::event_loop::tasks::Scheduler;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use core::time::Duration;
use std::time::Instant;

/// Waits until `duration` has passed since this call.
///
/// ```
/// use coro_runtime::{block_on, coro, sleep};
/// use std::time::{Duration, Instant};
///
/// #[coro]
/// async fn nap() { sleep(Duration::from_millis(2)).await }
///
/// let start = Instant::now();
/// block_on(nap());
/// assert!(start.elapsed() >= Duration::from_millis(2));
/// ```
///
/// # Panics
/// If no loop is running on this thread.
#[inline]
#[track_caller]
pub fn sleep(duration: Duration) -> Sleep {
    Scheduler::assert_running("sleep");
    Sleep::until(clock::read().after(duration))
}

/// Waits until `deadline`.
///
/// ```
/// use coro_runtime::{block_on, sleep_until};
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_millis(2);
/// block_on(async { sleep_until(deadline).await });
/// assert!(Instant::now() >= deadline);
/// ```
///
/// # Panics
/// If no loop is running on this thread.
#[track_caller]
pub fn sleep_until(deadline: Instant) -> Sleep {
    Scheduler::assert_running("sleep_until");
    Sleep::until_instant(deadline)
}

/// The future of [`sleep`] and [`sleep_until`], which have examples. It is `Send` and `Unpin`.
#[must_use = "a sleep does nothing unless it is awaited"]
pub struct Sleep {
    pub(super) deadline: Time,
    /// The timer, on the loop that last polled this.
    timer: Key,
}

impl Sleep {
    #[inline]
    pub(super) fn until(deadline: Time) -> Self {
        Self { deadline, timer: Key::NONE }
    }

    /// Reads the clock, so that a deadline in the past needs no timer.
    pub(super) fn until_instant(deadline: Instant) -> Self {
        clock::read();
        Self::until(deadline.into())
    }

    /// When it ends. A deadline that is centuries away is given as about 292 years, and never comes.
    pub fn deadline(&self) -> Instant {
        self.deadline.into()
    }

    /// Whether the deadline has passed.
    pub fn is_elapsed(&self) -> bool {
        self.deadline <= clock::read()
    }

    /// Moves the deadline, even after it has passed. The task that awaits this is woken at the new one.
    pub fn reset(&mut self, deadline: Instant) {
        self.deadline = Self::until_instant(deadline).deadline;
        if self.timer.is_local() {
            self.timer.index = timers::rearm(self.timer.index, self.deadline);
        } else if !self.timer.is_none() {
            // The woken task polls this again, which arms a timer for the new deadline.
            let Key { loop_id, index } = core::mem::replace(&mut self.timer, Key::NONE);
            loop_id.send(Message::WakeAndReleaseTimer(index));
        }
    }

    /// As `poll`, but free of the budget.
    #[inline]
    pub(super) fn poll_deadline(&mut self, waker: &Waker) -> Poll<()> {
        Scheduler::assert_running("sleep");
        if self.deadline <= clock::get_latest() {
            self.release_timer();
            return Poll::Ready(());
        }
        if !(self.timer.is_local() && timers::will_wake(self.timer.index, waker)) {
            self.release_timer();
            self.timer = Key { loop_id: Scheduler::with(Scheduler::get_id), index: timers::arm(self.deadline, waker) };
        }
        Poll::Pending
    }

    #[inline(always)]
    fn release_timer(&mut self) {
        if !self.timer.is_none() {
            core::mem::replace(&mut self.timer, Key::NONE).dispatch(timers::release, Message::ReleaseTimer);
        }
    }
}

impl Future for Sleep {
    type Output = ();

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        // A sleep that has already waited cannot be part of a busy loop, so any number may end in one poll.
        if !self.timer.is_none() {
            return self.poll_deadline(context.waker());
        }
        budget::poll(context, |context| self.poll_deadline(context.waker()))
    }
}

impl Drop for Sleep {
    #[inline]
    fn drop(&mut self) {
        self.release_timer();
    }
}

impl core::fmt::Debug for Sleep {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Sleep").field("deadline", &self.deadline()).finish()
    }
}
