//! Each thread's clock, which is real except in a simulation.

use crate::thread_state::with_state;
use core::cell::Cell;
use core::mem::ManuallyDrop;
use core::time::Duration;
use std::{sync::LazyLock, time::Instant};

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The time on this thread's loop: `Instant::now()`, or the virtual time inside
/// [`simulate`](crate::simulate), which has an example.
pub fn now() -> Instant {
    read().into()
}

/// Nanoseconds since the process first read the clock. Arithmetic saturates, at about 292 years.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub i64);

impl Time {
    pub const NEVER: Self = Self(i64::MAX);

    #[inline]
    pub fn after(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(to_nanos(duration)))
    }

    /// Zero if `earlier` is later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(earlier.0).max(0).cast_unsigned())
    }
}

#[inline]
fn to_nanos(duration: Duration) -> i64 {
    duration.as_nanos().try_into().unwrap_or(i64::MAX)
}

impl From<Instant> for Time {
    #[inline]
    fn from(instant: Instant) -> Self {
        Self(instant.checked_duration_since(*EPOCH).map_or_else(|| -to_nanos(*EPOCH - instant), to_nanos))
    }
}

impl From<Time> for Instant {
    fn from(Time(nanos): Time) -> Self {
        let distance = Duration::from_nanos(nanos.unsigned_abs());
        if nanos < 0 { *EPOCH - distance } else { *EPOCH + distance }
    }
}

struct Clock {
    latest: Cell<Time>,
    is_virtual: Cell<bool>,
}

std::thread_local! {
    static CLOCK: ManuallyDrop<Clock> =
        const { ManuallyDrop::new(Clock { latest: Cell::new(Time(i64::MIN)), is_virtual: Cell::new(false) }) };
}

#[inline]
pub(crate) fn read() -> Time {
    with_state(&CLOCK, |clock| {
        if !clock.is_virtual.get() {
            clock.latest.set(Instant::now().into());
        }
        clock.latest.get()
    })
}

/// What [`read`] last returned.
#[inline]
pub(crate) fn get_latest() -> Time {
    with_state(&CLOCK, |clock| clock.latest.get())
}

/// Stops the clock at `time`, or returns to real time if it is `None`.
pub(crate) fn set_virtual_time(time: Option<Time>) {
    with_state(&CLOCK, |clock| {
        clock.is_virtual.set(time.is_some());
        clock.latest.set(time.unwrap_or_else(|| Instant::now().into()));
    });
}
