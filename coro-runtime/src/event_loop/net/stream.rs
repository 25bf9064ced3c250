//! A connection, and writing to it.

use super::reactor::Direction;
use super::read_buffer::ReadBuffer;
use super::source::{Source, prepare_reactor};
use crate::budget;
use alloc::boxed::Box;
use core::future::poll_fn;
use core::task::{Poll, ready};
use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, SocketAddr};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::sync::Mutex;

pub(super) type Socket = mio::net::TcpStream;

/// A TCP connection. Dropping it closes it. The [module](super) has an example.
pub struct TcpStream {
    pub(super) source: Source<Socket>,
    /// Every read takes these bytes first. It is allocated on first use.
    pub(super) read_buffer: Mutex<Option<Box<ReadBuffer>>>,
}

impl TcpStream {
    pub(super) fn new(socket: Socket) -> Self {
        Self { source: Source::new(socket), read_buffer: Mutex::new(None) }
    }

    /// Takes over a connection of std's, and makes it non-blocking.
    pub fn from_std(stream: std::net::TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        prepare_reactor()?;
        Ok(Self::new(Socket::from_std(stream)))
    }

    /// Writes some of `bytes`, and returns the count. If it is cancelled, it has written none.
    pub fn write(&self, bytes: &[u8]) -> impl Future<Output = io::Result<usize>> + Unpin {
        let mut waiter = self.source.make_waiter(Direction::Write);
        poll_fn(move |context| waiter.poll_io(context, |mut socket| socket.write(bytes)))
    }

    /// Writes all of `bytes`. If it is cancelled or fails, it may have written some.
    pub fn write_all(&self, mut bytes: &[u8]) -> impl Future<Output = io::Result<()>> + Unpin {
        let mut waiter = self.source.make_waiter(Direction::Write);
        poll_fn(move |context| {
            if bytes.is_empty() {
                ready!(budget::charge(context));
            }
            while !bytes.is_empty() {
                match ready!(waiter.poll_io(context, |mut socket| socket.write(bytes)))? {
                    0 => return Poll::Ready(Err(ErrorKind::WriteZero.into())),
                    written => bytes = &bytes[written..],
                }
            }
            Poll::Ready(Ok(()))
        })
    }

    /// Ends the writing direction, so that the peer reads the end of the stream. Reading still works.
    pub async fn shutdown(&self) -> io::Result<()> {
        poll_fn(budget::charge).await;
        self.shutdown_now()
    }

    pub(super) fn shutdown_now(&self) -> io::Result<()> {
        match self.source.socket.shutdown(Shutdown::Write) {
            // The peer has closed the connection first.
            Err(error) if error.kind() == ErrorKind::NotConnected => Ok(()),
            outcome => outcome,
        }
    }

    /// The address of this end.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.source.socket.local_addr()
    }

    /// The address of the other end.
    pub fn peer_addr(&self) -> io::Result<SocketAddr> {
        self.source.socket.peer_addr()
    }

    /// Sets `TCP_NODELAY`, which sends small writes at once.
    pub fn set_nodelay(&self, nodelay: bool) -> io::Result<()> {
        self.source.socket.set_nodelay(nodelay)
    }
}

impl AsFd for TcpStream {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.source.socket.as_fd()
    }
}

impl AsRawFd for TcpStream {
    fn as_raw_fd(&self) -> RawFd {
        self.source.socket.as_raw_fd()
    }
}

impl core::fmt::Debug for TcpStream {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.source.socket.fmt(f)
    }
}
