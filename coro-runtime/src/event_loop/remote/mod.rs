//! How other threads reach a loop.

mod directory;
mod queue;

pub(super) use directory::{LoopId, MAX_TASKS, wake_remote_task};
use std::sync;

pub(super) type RemoteQueue = queue::RemoteQueue<Message>;

/// What another thread asks of a loop. Each holds an index into one of its tables.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Message {
    WakeTask(u32),
    ReleaseTimer(u32),
    WakeAndReleaseTimer(u32),
    #[cfg(feature = "net")]
    ReleaseSocket(u32),
    #[cfg(feature = "net")]
    WakeReaders(u32),
}
