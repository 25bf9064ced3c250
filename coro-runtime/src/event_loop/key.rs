//! Names for timers and sockets, which may be used on any thread.

use super::remote::{LoopId, Message};
use super::tasks::Scheduler;

/// Names an entry in a table of the loop `loop_id`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    pub loop_id: LoopId,
    pub index: u32,
}

impl Key {
    /// The key of no entry.
    pub const NONE: Self = Self { loop_id: LoopId::NONE, index: 0 };

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.loop_id == LoopId::NONE
    }

    /// Whether the entry is in this thread's table.
    #[inline]
    pub fn is_local(self) -> bool {
        !self.is_none() && self.loop_id == Scheduler::with(Scheduler::get_id)
    }

    /// Calls `local_action` if the entry is in this thread's table, and otherwise sends its loop a message.
    #[inline]
    pub fn dispatch(self, local_action: impl FnOnce(u32), make_message: impl FnOnce(u32) -> Message) {
        if self.is_local() { local_action(self.index) } else { self.loop_id.send(make_message(self.index)) }
    }
}
