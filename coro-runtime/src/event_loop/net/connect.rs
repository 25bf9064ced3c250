//! Making a connection.

use super::address::Target;
use super::reactor::Direction;
use super::source::prepare_reactor;
use super::stream::Socket;
use super::{TcpStream, ToSocketAddrs};
use crate::budget;
use alloc::boxed::Box;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, ErrorKind};
use std::net::SocketAddr;

impl TcpStream {
    /// Connects to the first of the addresses that accepts. Cancelling it closes the socket.
    pub fn connect<A: ToSocketAddrs>(address: A) -> impl Future<Output = io::Result<Self>> + Send + Unpin {
        match address.to_target() {
            Target::Address(address) => Connect::Unstarted(address),
            several => Connect::Sequence(Box::pin(several.try_each(Connect::Unstarted))),
        }
    }
}

/// Written by hand, as it is part of the frame of every coroutine that connects.
enum Connect {
    Unstarted(SocketAddr),
    Started(TcpStream),
    Sequence(Pin<Box<dyn Future<Output = io::Result<TcpStream>> + Send>>),
    Finished,
}

impl Future for Connect {
    type Output = io::Result<TcpStream>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        if let Self::Unstarted(_) = *self {
            ready!(budget::charge(context));
        }
        let stream = match core::mem::replace(&mut *self, Self::Finished) {
            Self::Unstarted(address) => TcpStream::new(prepare_reactor().and_then(|()| Socket::connect(address))?),
            Self::Started(stream) => stream,
            Self::Sequence(mut attempts) => {
                let polled = attempts.as_mut().poll(context);
                *self = Self::Sequence(attempts);
                return polled;
            }
            Self::Finished => panic!("a connect was polled after it finished"),
        };
        if stream.source.make_anonymous_waiter(Direction::Write).poll_io(context, check_connected)?.is_pending() {
            *self = Self::Started(stream);
            return Poll::Pending;
        }
        Poll::Ready(Ok(stream))
    }
}

/// A socket has a peer once it is connected. Until then it has either an error, or more time to go.
fn check_connected(socket: &Socket) -> io::Result<()> {
    socket.peer_addr().map(drop).map_err(|no_peer| match socket.take_error() {
        Ok(Some(error)) | Err(error) => error,
        Ok(None) if no_peer.kind() == ErrorKind::NotConnected => ErrorKind::WouldBlock.into(),
        Ok(None) => no_peer,
    })
}
