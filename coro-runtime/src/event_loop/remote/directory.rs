//! The ids of the open loops, and their remote queues.

use super::{Message, RemoteQueue};
use alloc::{collections::BTreeMap, sync::Arc};
use std::sync::{PoisonError, RwLock};

/// A task's address is one word: the low bits of its loop's id, then this many bits of its index.
const INDEX_BITS: u32 = if usize::BITS >= 64 { 32 } else { 22 };
pub const MAX_TASKS: usize = 1 << INDEX_BITS;

struct Directory {
    last_id: u32,
    /// By the address of their first task.
    loops: BTreeMap<usize, (LoopId, Arc<RemoteQueue>)>,
}

static DIRECTORY: RwLock<Directory> = RwLock::new(Directory { last_id: 0, loops: BTreeMap::new() });

/// Names one thread's loop. No two open loops share a task's address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LoopId(u32);

impl LoopId {
    pub const NONE: Self = Self(0);

    pub fn register(queue: Arc<RemoteQueue>) -> Self {
        let Directory { last_id, loops } = &mut *DIRECTORY.write().unwrap_or_else(PoisonError::into_inner);
        assert!(loops.len() < usize::MAX >> INDEX_BITS, "too many threads have an event loop");
        loop {
            *last_id = last_id.wrapping_add(1);
            let id = Self(*last_id);
            if id.to_address(0) != 0 && !loops.contains_key(&id.to_address(0)) {
                loops.insert(id.to_address(0), (id, queue));
                return id;
            }
        }
    }

    pub fn unregister(self) {
        let closed = DIRECTORY.write().unwrap_or_else(PoisonError::into_inner).loops.remove(&self.to_address(0));
        drop(closed);
    }

    #[inline(always)]
    pub fn to_address(self, task_index: u32) -> usize {
        (self.0 as usize) << INDEX_BITS | task_index as usize
    }

    /// The index of the task at `address`, if it is this loop's.
    #[inline]
    pub fn to_task_index(self, address: usize) -> Option<u32> {
        let index = address ^ self.to_address(0);
        (index < MAX_TASKS).then_some(index as u32)
    }

    /// The loop's queue, if the loop is still open.
    pub fn find_queue(self) -> Option<Arc<RemoteQueue>> {
        find_loop(self.to_address(0)).and_then(|(id, queue)| (id == self).then_some(queue))
    }

    /// Does nothing if the loop has closed.
    #[cold]
    pub fn send(self, message: Message) {
        if let Some(queue) = self.find_queue() {
            queue.send(message);
        }
    }
}

fn find_loop(first_address: usize) -> Option<(LoopId, Arc<RemoteQueue>)> {
    DIRECTORY.read().unwrap_or_else(PoisonError::into_inner).loops.get(&first_address).cloned()
}

#[cold]
pub fn wake_remote_task(address: usize) {
    let task_index = address % MAX_TASKS;
    if let Some((_, queue)) = find_loop(address - task_index) {
        queue.send(Message::WakeTask(task_index as u32));
    }
}
