//! Messages from other threads, and the wait that they end.
//!
//! The tests compile this file against loom, which is why it takes `sync` from its parent.

use super::sync::atomic::{AtomicBool, Ordering};
use super::sync::{Condvar, Mutex, MutexGuard};
use std::{boxed::Box, collections::BTreeSet, sync::PoisonError, time::Duration, vec::Vec};

/// Ends a wait that is not the queue's own, such as one for sockets. A call before the wait ends it too.
pub type Unparker = Box<dyn Fn() + Send>;

pub struct RemoteQueue<M> {
    /// So that a busy loop need not lock. It changes under the lock.
    has_messages: AtomicBool,
    state: Mutex<QueueState<M>>,
    message_sent: Condvar,
}

struct QueueState<M> {
    messages: Vec<M>,
    /// The same messages. Each is kept once, however often it is sent.
    distinct_messages: BTreeSet<M>,
    unparker: Option<Unparker>,
}

impl<M: Copy + Ord> RemoteQueue<M> {
    pub fn new() -> Self {
        let state = QueueState { messages: Vec::new(), distinct_messages: BTreeSet::new(), unparker: None };
        Self { has_messages: AtomicBool::new(false), state: Mutex::new(state), message_sent: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, QueueState<M>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, message: M) {
        let mut state = self.lock();
        if !state.distinct_messages.insert(message) {
            return;
        }
        state.messages.push(message);
        if state.messages.len() == 1 {
            self.has_messages.store(true, Ordering::Release);
            match &state.unparker {
                Some(unpark) => unpark(),
                None => self.message_sent.notify_one(),
            }
        }
    }

    pub fn has_messages(&self) -> bool {
        self.has_messages.load(Ordering::Acquire)
    }

    /// Takes the messages, oldest first.
    pub fn take_messages(&self) -> Vec<M> {
        if !self.has_messages() {
            return Vec::new();
        }
        let mut state = self.lock();
        self.has_messages.store(false, Ordering::Release);
        state.distinct_messages.clear();
        core::mem::take(&mut state.messages)
    }

    /// Blocks until there is a message, for at most `timeout`. It may return early. There must be no unparker.
    pub fn wait(&self, timeout: Option<Duration>) {
        let state = self.lock();
        match timeout {
            _ if !state.messages.is_empty() => {}
            Some(timeout) => drop(self.message_sent.wait_timeout(state, timeout)),
            None => drop(self.message_sent.wait(state)),
        }
    }

    /// Makes messages call `unparker`, in place of ending a [`wait`](Self::wait). Earlier messages do not call it, so
    /// the loop checks [`has_messages`](Self::has_messages) before it blocks.
    #[allow(dead_code, reason = "only sockets need it")]
    pub fn set_unparker(&self, unparker: Option<Unparker>) {
        self.lock().unparker = unparker;
    }
}
