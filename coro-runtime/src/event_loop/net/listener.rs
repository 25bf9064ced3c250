//! Accepting connections.

use super::reactor::Direction;
use super::source::{Source, prepare_reactor};
use super::{TcpStream, ToSocketAddrs};
use core::future::{poll_fn, ready};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::{io, net::SocketAddr};

/// The system lowers this to its own limit. With the usual 128, a burst of clients waits for retransmissions.
const BACKLOG: i32 = 4096;

/// A socket that accepts connections. The [module](super) has an example.
pub struct TcpListener(Source<mio::net::TcpListener>);

impl TcpListener {
    /// Listens on the first of the addresses that can be bound. Port 0 picks a free port.
    pub async fn bind(address: impl ToSocketAddrs) -> io::Result<Self> {
        let listen = |address| {
            prepare_reactor()?;
            let listener = mio::net::TcpListener::bind(address)?;
            socket2::SockRef::from(&listener).listen(BACKLOG)?;
            Ok(Self(Source::new(listener)))
        };
        address.to_target().try_each(|address| ready(listen(address))).await
    }

    /// Takes over a listener of std's, and makes it non-blocking.
    pub fn from_std(listener: std::net::TcpListener) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        prepare_reactor()?;
        Ok(Self(Source::new(mio::net::TcpListener::from_std(listener))))
    }

    /// Waits for a connection, and returns it with the peer's address. Cancelling it loses nothing.
    ///
    /// After an error, such as having no descriptor left, the listener still works, and the
    /// connection stays in its backlog.
    pub fn accept(&self) -> impl Future<Output = io::Result<(TcpStream, SocketAddr)>> + Unpin {
        let mut waiter = self.0.make_waiter(Direction::Read);
        poll_fn(move |context| {
            waiter.poll(context, || {
                prepare_reactor()?;
                let (socket, peer) = self.0.try_io(Direction::Read, mio::net::TcpListener::accept)?;
                Ok((TcpStream::new(socket), peer))
            })
        })
    }

    /// The address that it listens on.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.socket.local_addr()
    }
}

impl AsFd for TcpListener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.socket.as_fd()
    }
}

impl AsRawFd for TcpListener {
    fn as_raw_fd(&self) -> RawFd {
        self.0.socket.as_raw_fd()
    }
}

impl core::fmt::Debug for TcpListener {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.socket.fmt(f)
    }
}
