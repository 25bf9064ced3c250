//! The loop's table of sockets, and its wait for their readiness.
//!
//! The reactor holds no descriptor until the first socket is created. An index is valid until it is released.

use super::selector::{Registration, Selector};
use crate::event_loop::key::Key;
use crate::event_loop::paged::Paged;
use crate::event_loop::remote::Message;
use crate::event_loop::tasks::{Scheduler, clone_waker, drop_waker, wake};
use crate::event_loop::wait_list::{WaitList, WaiterId, WaiterIds};
use crate::thread_state::with_state;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::mem::ManuallyDrop;
use core::task::Waker;
use core::time::Duration;
use std::io::{self, ErrorKind};
use std::os::fd::BorrowedFd;

/// On Linux, a short read means that nothing is left, and that more data brings a new event (see
/// epoll(7)). The exceptions are the end of the stream, an error and urgent data, which events report.
const SHORT_READS_DRAIN: bool = cfg!(target_os = "linux");

/// A wait list of this length is woken before an anonymous waiter joins it, which removes those that were cancelled.
const MAX_ANONYMOUS_WAITERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Read,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Input {
    Unknown,
    /// A read would block, until the next event.
    Drained,
    /// A short read no longer means that the socket is drained.
    Irregular,
}

struct Entry {
    registration: Registration,
    /// By `Direction`.
    waiters: [WaitList; 2],
    input: Input,
    /// The scheduler's batch count when a list was last woken for its length.
    last_prune_batch: u16,
}

struct Reactor {
    selector: Selector,
    entries: Paged<Entry>,
    waiter_ids: WaiterIds,
    /// The total length of the wait lists.
    waiter_count: usize,
    /// Empty between calls, and kept for its capacity.
    woken: Vec<Waker>,
}

std::thread_local! {
    static REACTOR: ManuallyDrop<RefCell<Option<Reactor>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// `None` if the reactor is closed.
#[inline(always)]
fn with_reactor<R>(action: impl FnOnce(&mut Reactor) -> R) -> Option<R> {
    with_state(&REACTOR, |reactor| reactor.borrow_mut().as_mut().map(action))
}

#[inline(always)]
fn with_open_reactor<R>(action: impl FnOnce(&mut Reactor) -> R) -> R {
    with_reactor(action).expect("a reactor outlives its sockets")
}

/// Wakes the wakers that `collect` moves from the wait lists into its vector.
fn wake_collected(collect: impl FnOnce(&mut Reactor, &mut Vec<Waker>)) {
    let take_woken = |reactor: &mut Reactor| {
        let mut woken = core::mem::take(&mut reactor.woken);
        collect(reactor, &mut woken);
        reactor.waiter_count -= woken.len();
        woken
    };
    let Some(mut woken) = with_reactor(take_woken) else { return };
    woken.drain(..).for_each(wake);
    woken.shrink_to(2 * Selector::MAX_EVENTS);
    with_reactor(|reactor| reactor.woken = woken);
}

/// Opens the reactor's own descriptors, unless it has them.
pub(super) fn open() -> io::Result<()> {
    if with_reactor(|_| ()).is_none() {
        let selector = Selector::new()?;
        let (entries, waiter_ids) = (Paged::new(), WaiterIds::default());
        let reactor = Reactor { selector, entries, waiter_ids, waiter_count: 0, woken: Vec::new() };
        with_state(&REACTOR, |slot| slot.replace(Some(reactor)));
    }
    Ok(())
}

pub fn close_if_unused() {
    if with_reactor(|reactor| reactor.entries.is_empty()) == Some(true) {
        close();
    }
}

pub fn close() {
    drop(with_state(&REACTOR, RefCell::take));
}

/// The caller must [`deregister`] the key before it closes `socket`.
pub(super) fn register(socket: BorrowedFd<'_>) -> io::Result<Key> {
    open()?;
    with_open_reactor(|Reactor { selector, entries, .. }| {
        let (registration, waiters) = (Registration::new(socket), Default::default());
        let index = entries.insert(Entry { registration, waiters, input: Input::Unknown, last_prune_batch: 0 });
        selector.register(&mut entries[index].registration, index).inspect_err(|_| drop(entries.remove(index)))?;
        Ok(Key { loop_id: Scheduler::with(Scheduler::get_id), index: index as u32 })
    })
}

/// Stops the events of `socket`, and releases its entry. It works on any thread.
pub(super) fn deregister(key: Key, socket: BorrowedFd<'_>) {
    if key.is_local() {
        with_open_reactor(|reactor| reactor.selector.deregister(socket));
    } else {
        Selector::deregister_remotely(key.loop_id, socket);
    }
    key.dispatch(release, Message::ReleaseSocket);
}

/// Frees the entry of a socket that has been deregistered.
pub fn release(index: u32) {
    wake_collected(|reactor, woken| {
        reactor.entries.remove(index as usize).waiters.iter_mut().for_each(|waiters| woken.extend(waiters.drain()));
    });
    if !Scheduler::is_running() {
        close_if_unused();
    }
}

/// Calls `system_call`, unless it is known to block. After `WouldBlock`, readiness in `direction` brings an event.
#[inline]
pub(super) fn try_io<T>(
    index: u32,
    direction: Direction,
    system_call: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    with_open_reactor(|reactor| {
        let entry = &reactor.entries[index as usize];
        let is_drained = direction == Direction::Read && entry.input == Input::Drained;
        entry.registration.try_io(|| if is_drained { Err(ErrorKind::WouldBlock.into()) } else { system_call() })
    })
}

/// Records that a read returned fewer bytes than its buffer holds.
#[inline]
pub(super) fn record_short_read(index: u32) {
    with_open_reactor(|reactor| {
        let input = &mut reactor.entries[index as usize].input;
        if SHORT_READS_DRAIN && *input == Input::Unknown {
            *input = Input::Drained;
        }
    });
}

/// Makes the socket's next event in `direction` wake `waker`. Returns the waiter's id, which is `id` if it has one.
pub(super) fn add_waiter(index: u32, direction: Direction, id: Option<WaiterId>, waker: &Waker) -> WaiterId {
    let waker = clone_waker(waker);
    let (id, replaced) = with_open_reactor(|reactor| {
        let id = id.unwrap_or_else(|| reactor.waiter_ids.allocate());
        let replaced = reactor.entries[index as usize].waiters[direction as usize].insert(id, waker);
        reactor.waiter_count += usize::from(replaced.is_none());
        (id, replaced)
    });
    drop_waker(replaced);
    id
}

pub(super) fn remove_waiter(index: u32, direction: Direction, id: WaiterId) {
    drop_waker(with_open_reactor(|reactor| {
        let removed = reactor.entries[index as usize].waiters[direction as usize].remove(id);
        reactor.waiter_count -= usize::from(removed.is_some());
        removed
    }));
}

/// As [`add_waiter`], for a caller that cannot keep an id or remove itself, such as `AsyncRead::poll_read`.
pub(super) fn add_anonymous_waiter(index: u32, direction: Direction, waker: &Waker) {
    let batch = Scheduler::with(|scheduler| scheduler.tasks.get_batch_count());
    let mut is_present = false;
    wake_collected(|reactor, woken| {
        let entry = &mut reactor.entries[index as usize];
        let waiters = &mut entry.waiters[direction as usize];
        is_present = waiters.wakers().any(|present| present.will_wake(waker));
        // The waiters that are not cancelled return within two batches, and must not wake each other as they do.
        if !is_present && waiters.len() >= MAX_ANONYMOUS_WAITERS && batch.wrapping_sub(entry.last_prune_batch) >= 2 {
            entry.last_prune_batch = batch;
            woken.extend(waiters.drain());
        }
    });
    if !is_present {
        add_waiter(index, direction, None, waker);
    }
}

pub fn has_waiters() -> bool {
    with_reactor(|reactor| reactor.waiter_count > 0) == Some(true)
}

/// The entry may have been released since another thread asked for this.
pub fn wake_readers(index: u32) {
    wake_collected(|reactor, woken| {
        if let Some(entry) = reactor.entries.get_mut(index as usize) {
            woken.extend(entry.waiters[Direction::Read as usize].drain());
        }
    });
}

pub fn wake_all() {
    if has_waiters() {
        wake_collected(|reactor, woken| {
            woken.extend(reactor.entries.values_mut().flat_map(|entry| &mut entry.waiters).flat_map(WaitList::drain));
        });
    }
}

/// Blocks for a socket or a remote message for at most `timeout`, and wakes the waiters of the ready sockets. Returns
/// `false` at once if there is no reactor, or nothing to poll.
pub fn poll_events(timeout: Option<Duration>) -> bool {
    let should_poll = with_reactor(|reactor| !reactor.entries.is_empty() || timeout != Some(Duration::ZERO));
    if should_poll != Some(true) {
        return false;
    }
    wake_collected(|Reactor { selector, entries, .. }, woken| {
        for event in selector.select(timeout) {
            let Some(Entry { waiters: [readers, writers], input, .. }) = entries.get_mut(event.token().0) else {
                continue;
            };
            let is_irregular = event.is_read_closed() || event.is_error() || event.is_priority();
            if is_irregular || event.is_readable() {
                *input = if is_irregular || *input == Input::Irregular { Input::Irregular } else { Input::Unknown };
                woken.extend(readers.drain());
            }
            if event.is_writable() || event.is_write_closed() || event.is_error() {
                woken.extend(writers.drain());
            }
        }
    });
    true
}
