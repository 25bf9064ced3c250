//! The state of one task, and its transitions.
//!
//! ```text
//! vacant ──► idle ◄──► running ──► dropping ──► finished
//! ```
//!
//! Being in the ready queue and having a handle are independent of that. A finished task becomes vacant once it is
//! neither.

use core::cell::Cell;

/// The future has yet to finish.
const LIVE: u8 = 1;
/// The slot is in the ready queue.
const QUEUED: u8 = 1 << 1;
/// The future is being polled or dropped.
const RUNNING: u8 = 1 << 2;
/// A `JoinHandle` points here.
const HANDLE: u8 = 1 << 3;
const OUTPUT: u8 = 1 << 4;
const PANICKED: u8 = 1 << 5;
/// The task was cancelled while it was running.
const CANCELLED: u8 = 1 << 6;

pub struct State(Cell<u8>);

/// What a finished task holds for its handle.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Outcome {
    Output = OUTPUT,
    Panic = PANICKED,
}

pub enum TransitionToIdle {
    Idle,
    /// The task is idle, and the caller must cancel it.
    Cancelled,
    /// The future has been dropped, and the caller must make the transition to finished.
    Dropped,
}

impl State {
    pub const fn new_vacant() -> Self {
        Self(Cell::new(0))
    }

    #[inline(always)]
    pub fn is_vacant(&self) -> bool {
        self.0.get() == 0
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.0.get() & LIVE != 0
    }

    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.0.get() & (LIVE | RUNNING) == 0
    }

    #[inline(always)]
    pub fn has_handle(&self) -> bool {
        self.0.get() & HANDLE != 0
    }

    /// Whether only its handle keeps the slot in use.
    #[inline(always)]
    pub fn has_only_handle(&self) -> bool {
        self.0.get() == HANDLE
    }

    /// A new task is queued, and has a handle.
    #[inline(always)]
    pub fn transition_to_spawned(&self) {
        self.0.set(LIVE | QUEUED | HANDLE);
    }

    /// Returns whether the caller must add the task to the ready queue.
    #[inline(always)]
    pub fn transition_to_queued(&self) -> bool {
        self.set_if_live(QUEUED)
    }

    /// Returns whether the task is live. If not, the slot may be vacant.
    #[inline(always)]
    pub fn transition_to_dequeued(&self) -> bool {
        self.clear(QUEUED) & LIVE != 0
    }

    /// Returns whether the caller has the right to poll or drop the future (T4).
    #[inline(always)]
    pub fn transition_to_running(&self) -> bool {
        self.set_if_live(RUNNING)
    }

    /// Ends a poll.
    #[inline(always)]
    pub fn transition_to_idle(&self) -> TransitionToIdle {
        let flags = self.0.get();
        if flags & (LIVE | CANCELLED) == LIVE {
            self.0.set(flags & !RUNNING);
            TransitionToIdle::Idle
        } else if flags & LIVE == 0 {
            TransitionToIdle::Dropped
        } else {
            self.0.set(flags & !RUNNING);
            TransitionToIdle::Cancelled
        }
    }

    /// Defers the cancellation of a running task to the end of its poll. Does nothing to any other task.
    pub fn transition_to_cancelled(&self) {
        if self.0.get() & RUNNING != 0 {
            self.0.set(self.0.get() | CANCELLED);
        }
    }

    /// A running task's future is about to be dropped.
    #[inline(always)]
    pub fn transition_to_dropping(&self) {
        self.clear(LIVE);
    }

    /// The future has been dropped. The slot may be vacant.
    #[inline(always)]
    pub fn transition_to_finished(&self) {
        self.clear(RUNNING | CANCELLED);
    }

    /// The handle is gone. The slot may be vacant.
    #[inline(always)]
    pub fn transition_to_detached(&self) {
        self.clear(HANDLE);
    }

    #[inline(always)]
    pub fn set_outcome(&self, outcome: Outcome) {
        self.0.set(self.0.get() | outcome as u8);
    }

    #[inline(always)]
    pub fn take_outcome(&self) -> Option<Outcome> {
        match self.clear(OUTPUT | PANICKED) {
            flags if flags & OUTPUT != 0 => Some(Outcome::Output),
            flags if flags & PANICKED != 0 => Some(Outcome::Panic),
            _ => None,
        }
    }

    /// Sets `flag` and returns `true`, if the task is live and does not have it.
    #[inline(always)]
    fn set_if_live(&self, flag: u8) -> bool {
        let flags = self.0.get();
        let is_allowed = flags & (LIVE | flag) == LIVE;
        if is_allowed {
            self.0.set(flags | flag);
        }
        is_allowed
    }

    /// Returns the previous flags.
    #[inline(always)]
    fn clear(&self, flags_to_clear: u8) -> u8 {
        let flags = self.0.get();
        self.0.set(flags & !flags_to_clear);
        flags
    }
}
