//! Ticks at a steady rate.

use super::Sleep;
use crate::clock;
use crate::event_loop::tasks::Scheduler;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use core::time::Duration;
use std::time::Instant;

/// Ticks at once, and then every `period`. With a period of zero, every tick is ready.
///
/// ```
/// use coro_runtime::{coro, interval, simulate};
/// use std::time::Duration;
///
/// #[coro]
/// async fn gap() -> Duration {
///     let mut minutes = interval(Duration::from_secs(60));
///     let first = minutes.tick().await;
///     minutes.tick().await - first
/// }
///
/// assert_eq!(simulate(0, gap()), Duration::from_secs(60));
/// ```
///
/// # Panics
/// If no loop is running on this thread.
#[track_caller]
pub fn interval(period: Duration) -> Interval {
    interval_at(super::now(), period)
}

/// As [`interval`], which has an example, with the first tick at `start`.
#[track_caller]
pub fn interval_at(start: Instant, period: Duration) -> Interval {
    Scheduler::assert_running("interval");
    Interval { next: Sleep::until_instant(start), period, missed: MissedTickBehavior::default() }
}

/// What an [`Interval`] does when it is a period or more behind.
///
/// ```
/// use coro_runtime::{block_on, interval, time::MissedTickBehavior};
/// use std::time::Duration;
///
/// block_on(async { interval(Duration::from_secs(1)).set_missed_tick_behavior(MissedTickBehavior::Skip) });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissedTickBehavior {
    /// Ticks with no wait until it has caught up.
    #[default]
    Burst,
    /// Ticks next a whole period from now.
    Delay,
    /// Leaves out the missed ticks, and keeps to the first schedule.
    Skip,
}

/// Made by [`interval`], which has an example.
#[derive(Debug)]
pub struct Interval {
    next: Sleep,
    period: Duration,
    missed: MissedTickBehavior,
}

impl Interval {
    /// Waits for the next tick, and gives the time at which it was due. Cancelling it loses no tick.
    pub fn tick(&mut self) -> impl Future<Output = Instant> + Unpin {
        core::future::poll_fn(|context| self.poll_tick(context))
    }

    /// As [`tick`](Self::tick), for use in a `poll` method.
    pub fn poll_tick(&mut self, context: &mut Context<'_>) -> Poll<Instant> {
        ready!(Pin::new(&mut self.next).poll(context));
        let (due, period) = (self.next.deadline, self.period);
        let now = clock::read();
        let late = now.since(due);
        self.next = Sleep::until(match self.missed {
            MissedTickBehavior::Delay if late >= period => now.after(period),
            MissedTickBehavior::Skip if !period.is_zero() => {
                now.after(period - Duration::from_nanos_u128(late.as_nanos() % period.as_nanos()))
            }
            _ => due.after(period),
        });
        Poll::Ready(due.into())
    }

    /// Makes the next tick a whole period from now.
    pub fn reset(&mut self) {
        self.next.reset(clock::read().after(self.period).into());
    }

    /// The time between ticks.
    pub fn period(&self) -> Duration {
        self.period
    }

    /// Says what to do about missed ticks.
    pub fn set_missed_tick_behavior(&mut self, behavior: MissedTickBehavior) {
        self.missed = behavior;
    }
}
