//! A non-blocking socket, and its entries in the loops that have waited for it.

use super::reactor::{self, Direction};
use crate::budget;
use crate::event_loop::key::Key;
use crate::event_loop::remote::{LoopId, Message};
use crate::event_loop::tasks::Scheduler;
use crate::event_loop::wait_list::WaiterId;
use crate::lock::lock;
use alloc::{boxed::Box, vec::Vec};
use core::task::{Context, Poll, Waker};
use once_cell::race::OnceBox;
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::sync::{Mutex, OnceLock};

pub struct Source<S: AsFd> {
    pub socket: S,
    /// The entry in the first loop that waited for the socket, which is usually the only one.
    first_key: OnceLock<Key>,
    other_keys: OnceBox<Mutex<Vec<Key>>>,
}

/// Opens a running loop's reactor. A call that creates a socket does this first, so that it is that call which fails
/// if no descriptor is left, and it has then consumed nothing.
pub fn prepare_reactor() -> io::Result<()> {
    if Scheduler::is_running() { reactor::open() } else { Ok(()) }
}

impl<S: AsFd> Source<S> {
    pub fn new(socket: S) -> Self {
        Self { socket, first_key: OnceLock::new(), other_keys: OnceBox::new() }
    }

    fn iter_keys(&self) -> impl Iterator<Item = Key> + use<S> {
        let other_keys = self.other_keys.get().map(|keys| lock(keys).clone());
        self.first_key.get().copied().into_iter().chain(other_keys.into_iter().flatten())
    }

    /// The socket's entry in this thread's reactor.
    #[inline]
    fn find_local_key(&self) -> Option<Key> {
        let find_other = || lock(self.other_keys.get()?).iter().copied().find(|key| key.is_local());
        self.first_key.get().copied().filter(|key| key.is_local()).or_else(find_other)
    }

    fn register(&self) -> io::Result<()> {
        Scheduler::assert_running("coro_runtime::net");
        if let Err(key) = self.first_key.set(reactor::register(self.socket.as_fd())?) {
            let mut other_keys = lock(self.other_keys.get_or_init(Box::default));
            other_keys.retain(|other| other.loop_id.find_queue().is_some());
            other_keys.push(key);
        }
        Ok(())
    }

    /// Calls `system_call`, again if it is interrupted. After `WouldBlock`, the socket is registered with this loop.
    #[inline]
    pub fn try_io<T>(&self, direction: Direction, mut system_call: impl FnMut(&S) -> io::Result<T>) -> io::Result<T> {
        let mut call_uninterrupted = || loop {
            match system_call(&self.socket) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        };
        if let Some(key) = self.find_local_key() {
            return reactor::try_io(key.index, direction, call_uninterrupted);
        }
        let result = call_uninterrupted();
        if would_block(&result) {
            self.register()?;
        }
        result
    }

    /// Records that a read returned fewer bytes than its buffer holds.
    #[inline]
    pub fn record_short_read(&self) {
        if let Some(key) = self.find_local_key() {
            reactor::record_short_read(key.index);
        }
    }

    /// Wakes the readers on every loop, for input that no event will report.
    pub fn wake_readers(&self) {
        self.iter_keys().for_each(|key| key.dispatch(reactor::wake_readers, Message::WakeReaders));
    }

    /// A waiter that leaves its list when it is dropped.
    #[inline]
    pub fn make_waiter(&self, direction: Direction) -> Waiter<'_, S> {
        Waiter { source: self, direction, is_anonymous: false, loop_id: LoopId::NONE, id: None }
    }

    /// A waiter that stays in its list until it is woken, for a caller that has nowhere to keep one.
    #[inline]
    pub fn make_anonymous_waiter(&self, direction: Direction) -> Waiter<'_, S> {
        Waiter { source: self, direction, is_anonymous: true, loop_id: LoopId::NONE, id: None }
    }
}

impl<S: AsFd> Drop for Source<S> {
    fn drop(&mut self) {
        self.iter_keys().for_each(|key| reactor::deregister(key, self.socket.as_fd()));
    }
}

#[inline]
fn would_block<T>(result: &io::Result<T>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

/// One operation's entry in a socket's wait list.
pub struct Waiter<'s, S: AsFd> {
    source: &'s Source<S>,
    direction: Direction,
    is_anonymous: bool,
    /// The loop that allocated `id`.
    loop_id: LoopId,
    id: Option<WaiterId>,
}

impl<S: AsFd> Waiter<'_, S> {
    /// Calls `system_call`. If that would block, the task is woken when it may no longer.
    #[inline]
    pub fn poll_io<T>(
        &mut self,
        context: &mut Context<'_>,
        system_call: impl FnMut(&S) -> io::Result<T>,
    ) -> Poll<io::Result<T>> {
        let (source, direction) = (self.source, self.direction);
        self.poll(context, || source.try_io(direction, system_call))
    }

    /// As [`poll_io`](Self::poll_io), for an `attempt` whose `WouldBlock` comes from [`Source::try_io`].
    #[inline]
    pub fn poll<T>(
        &mut self,
        context: &mut Context<'_>,
        attempt: impl FnOnce() -> io::Result<T>,
    ) -> Poll<io::Result<T>> {
        budget::poll(context, |context| {
            let result = attempt();
            if !would_block(&result) {
                return Poll::Ready(result);
            }
            self.wait(context.waker());
            Poll::Pending
        })
    }

    fn wait(&mut self, waker: &Waker) {
        Scheduler::assert_running("coro_runtime::net");
        let Key { loop_id, index } = self.source.find_local_key().expect("`try_io` has registered the socket");
        if self.is_anonymous {
            return reactor::add_anonymous_waiter(index, self.direction, waker);
        }
        let id = reactor::add_waiter(index, self.direction, self.id.filter(|_| self.loop_id == loop_id), waker);
        (self.loop_id, self.id) = (loop_id, Some(id));
    }
}

impl<S: AsFd> Drop for Waiter<'_, S> {
    /// On another thread, the waker stays in its list until the socket's next event.
    #[inline]
    fn drop(&mut self) {
        if let Some(id) = self.id
            && let Some(key) = self.source.find_local_key()
            && key.loop_id == self.loop_id
        {
            reactor::remove_waiter(key.index, self.direction, id);
        }
    }
}
