//! `AsyncRead` and `AsyncWrite`, for code that is written against `futures-io`.

use super::reactor::Direction;
use super::stream::Socket;
use super::{OwnedReadHalf, OwnedWriteHalf, TcpStream};
use core::pin::Pin;
use core::task::{Context, Poll};
use futures_io::{AsyncRead, AsyncWrite};
use std::io::{IoSlice, Result, Write};

/// `IOV_MAX` on Linux, macOS and the BSDs. With more, `sendmsg` fails.
const MAX_PARTS: usize = 1024;

/// Std's `write` suppresses SIGPIPE, but its `write_vectored` calls `writev`, which cannot.
fn send_vectored(socket: &Socket, parts: &[IoSlice<'_>]) -> Result<usize> {
    socket2::SockRef::from(socket).send_vectored_with_flags(&parts[..parts.len().min(MAX_PARTS)], libc::MSG_NOSIGNAL)
}

macro_rules! readers {
    ($($Reader:ty),*) => {$(
        impl AsyncRead for $Reader {
            fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut [u8]) -> Poll<Result<usize>> {
                TcpStream::poll_read(&self, &mut self.source.make_anonymous_waiter(Direction::Read), context, buffer)
            }
        }
    )*};
}

macro_rules! writers {
    ($($Writer:ty),*) => {$(
        impl AsyncWrite for $Writer {
            fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<Result<usize>> {
                self.source.make_anonymous_waiter(Direction::Write).poll_io(context, |mut socket| socket.write(bytes))
            }

            fn poll_write_vectored(
                self: Pin<&mut Self>,
                context: &mut Context<'_>,
                parts: &[IoSlice<'_>],
            ) -> Poll<Result<usize>> {
                self.source.make_anonymous_waiter(Direction::Write).poll_io(context, |socket| send_vectored(socket, parts))
            }

            fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<()>> {
                Poll::Ready(Ok(()))
            }

            fn poll_close(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<()>> {
                Poll::Ready(self.shutdown_now())
            }
        }
    )*};
}

readers!(TcpStream, &TcpStream, OwnedReadHalf);
writers!(TcpStream, &TcpStream, OwnedWriteHalf);
