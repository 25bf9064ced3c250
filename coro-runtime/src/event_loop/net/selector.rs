//! One loop's `mio::Poll`, and the part of it that other threads use.
//!
//! **N1.** A [`Registration`] does not own its descriptor, and never closes it. The owner deregisters the descriptor
//! before it closes it, and nothing does IO through the registration after that.

use crate::event_loop::remote::{LoopId, RemoteQueue};
use crate::event_loop::tasks::Scheduler;
use crate::lock::lock;
use alloc::{boxed::Box, collections::BTreeMap, sync::Arc};
use core::time::Duration;
use mio::net::TcpStream;
use mio::unix::SourceFd;
use mio::{Events, Interest, Registry, Token};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, IntoRawFd};
use std::sync::Mutex;

const UNPARK_TOKEN: Token = Token(usize::MAX);

#[cfg(target_os = "linux")]
const INTEREST: Interest = Interest::READABLE.add(Interest::WRITABLE).add(Interest::PRIORITY);
#[cfg(not(target_os = "linux"))]
const INTEREST: Interest = Interest::READABLE.add(Interest::WRITABLE);

/// mio's state for one socket in one selector (N1).
///
/// A mio socket belongs to a single selector, so each loop that waits for a socket has its own over the same
/// descriptor. A listener uses `TcpStream` too, since only that has `try_io`.
pub struct Registration(Option<TcpStream>);

impl Registration {
    pub fn new(socket: BorrowedFd<'_>) -> Self {
        // SAFETY: the descriptor is an open socket, and the stream never closes it (N1).
        Self(Some(unsafe { TcpStream::from_raw_fd(socket.as_raw_fd()) }))
    }

    /// Calls `system_call`. After `WouldBlock`, mio re-arms a selector that needs it, such as poll(2).
    #[inline]
    pub fn try_io<T>(&self, system_call: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        self.0.as_ref().expect("only `drop` takes the stream").try_io(system_call)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let _not_owned = self.0.take().map(TcpStream::into_raw_fd);
    }
}

struct RemoteSelector {
    registry: Registry,
    waker: mio::Waker,
}

impl RemoteSelector {
    fn unpark(&self) {
        self.waker.wake().expect("cannot wake an event loop");
    }
}

static REMOTE_SELECTORS: Mutex<BTreeMap<LoopId, Arc<RemoteSelector>>> = Mutex::new(BTreeMap::new());

pub struct Selector {
    poll: mio::Poll,
    events: Events,
    loop_id: LoopId,
    remote_queue: Arc<RemoteQueue>,
}

impl Selector {
    pub const MAX_EVENTS: usize = 1024;

    /// Creates the selector of this thread's loop, whose remote messages then end its waits.
    pub fn new() -> io::Result<Self> {
        let poll = mio::Poll::new()?;
        let (registry, waker) = (poll.registry().try_clone()?, mio::Waker::new(poll.registry(), UNPARK_TOKEN)?);
        let remote = Arc::new(RemoteSelector { registry, waker });
        let (remote_queue, loop_id) = Scheduler::with(|scheduler| (scheduler.open(), scheduler.get_id()));
        lock(&REMOTE_SELECTORS).insert(loop_id, remote.clone());
        remote_queue.set_unparker(Some(Box::new(move || remote.unpark())));
        Ok(Self { poll, events: Events::with_capacity(Self::MAX_EVENTS), loop_id, remote_queue })
    }

    pub fn register(&self, registration: &mut Registration, index: usize) -> io::Result<()> {
        let stream = registration.0.as_mut().expect("only `drop` takes the stream");
        self.poll.registry().register(stream, Token(index), INTEREST)
    }

    pub fn deregister(&self, socket: BorrowedFd<'_>) {
        deregister(self.poll.registry(), socket);
    }

    /// Deregisters `socket` from the selector of another thread's loop, unless that has closed.
    pub fn deregister_remotely(loop_id: LoopId, socket: BorrowedFd<'_>) {
        let Some(remote) = lock(&REMOTE_SELECTORS).get(&loop_id).cloned() else { return };
        deregister(&remote.registry, socket);
        // With poll(2), that call consumes a pending unpark and restarts the loop's timeout.
        remote.unpark();
    }

    /// Blocks for an event or an unpark for at most `timeout`. Each event's token is the index of its registration.
    pub fn select(&mut self, timeout: Option<Duration>) -> &Events {
        match self.poll.poll(&mut self.events, timeout) {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => panic!("cannot wait for sockets: {error}"),
            _ => &self.events,
        }
    }
}

impl Drop for Selector {
    fn drop(&mut self) {
        self.remote_queue.set_unparker(None);
        lock(&REMOTE_SELECTORS).remove(&self.loop_id);
    }
}

fn deregister(registry: &Registry, socket: BorrowedFd<'_>) {
    // The poll(2) selector has already removed a socket that has hung up.
    let _ = registry.deregister(&mut SourceFd(&socket.as_raw_fd()));
}
