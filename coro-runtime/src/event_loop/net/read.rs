//! Reading from a connection.
//!
//! A reader holds the lock of the stream's buffer from when it checks the buffer until it has read the socket or
//! registered it. So readers on several loops see the bytes in order, and whoever adds to the buffer finds each loop
//! that must be woken.

use super::TcpStream;
use super::reactor::Direction;
use super::source::Waiter;
use super::stream::Socket;
use crate::budget;
use crate::lock::lock;
use alloc::vec::Vec;
use core::future::poll_fn;
use core::task::{Context, Poll, ready};
use std::io::{self, ErrorKind, Read};

/// How much is asked of the system at a time, for a read of unknown length.
const CHUNK_SIZE: usize = 8 * 1024;

impl TcpStream {
    /// Reads into `buffer`, and returns the count. Zero means the end of the stream, or an empty
    /// `buffer`. Cancelling it loses nothing.
    pub fn read(&self, buffer: &mut [u8]) -> impl Future<Output = io::Result<usize>> + Unpin {
        let mut waiter = self.source.make_waiter(Direction::Read);
        poll_fn(move |context| self.poll_read(&mut waiter, context, buffer))
    }

    /// Fills `buffer`, and returns its length. If the stream ends first, the error is `UnexpectedEof`.
    ///
    /// Neither cancelling it nor an error loses anything: the next read gets the bytes that had come.
    pub fn read_exact(&self, buffer: &mut [u8]) -> impl Future<Output = io::Result<usize>> + Unpin {
        let mut waiter = self.source.make_waiter(Direction::Read);
        let mut partial = PartialRead { stream: self, buffer, filled_count: 0 };
        poll_fn(move |context| {
            let PartialRead { stream, buffer, filled_count } = &mut partial;
            if buffer.is_empty() {
                ready!(budget::charge(context));
            }
            while *filled_count < buffer.len() {
                match ready!(stream.poll_read(&mut waiter, context, &mut buffer[*filled_count..])) {
                    Ok(count @ 1..) => *filled_count += count,
                    result => {
                        partial.put_back();
                        result?;
                        let message = "the stream ended before the buffer was full";
                        return Poll::Ready(Err(io::Error::new(ErrorKind::UnexpectedEof, message)));
                    }
                }
            }
            Poll::Ready(Ok(core::mem::take(filled_count)))
        })
    }

    /// Appends the bytes up to and with the next `delimiter` to `output`, or those up to the end of the
    /// stream, and returns their count. If that would be more than `limit`, the error is `InvalidData`.
    ///
    /// Neither cancelling it nor an error loses anything: the next read gets the bytes that had come.
    pub fn read_until(
        &self,
        delimiter: u8,
        output: &mut Vec<u8>,
        limit: usize,
    ) -> impl Future<Output = io::Result<usize>> + Unpin {
        self.read_record(Some(delimiter), output, limit)
    }

    /// As [`read_until`](Self::read_until), with no delimiter.
    pub fn read_to_end(&self, output: &mut Vec<u8>, limit: usize) -> impl Future<Output = io::Result<usize>> + Unpin {
        self.read_record(None, output, limit)
    }

    fn read_record(
        &self,
        delimiter: Option<u8>,
        output: &mut Vec<u8>,
        limit: usize,
    ) -> impl Future<Output = io::Result<usize>> + Unpin {
        let mut waiter = self.source.make_waiter(Direction::Read);
        poll_fn(move |context| {
            loop {
                if let Some(length) = ready!(waiter.poll(context, || self.try_read_record(delimiter, output, limit)))? {
                    return Poll::Ready(Ok(length));
                }
            }
        })
    }

    /// Reads at most one chunk from the socket. Returns `None` if the record is still incomplete.
    fn try_read_record(&self, delimiter: Option<u8>, output: &mut Vec<u8>, limit: usize) -> io::Result<Option<usize>> {
        let mut guard = lock(&self.read_buffer);
        let read_buffer = guard.get_or_insert_default();
        if let Some(length) = read_buffer.take_record(delimiter, false, output, limit)? {
            return Ok(Some(length));
        }
        let mut chunk = [0; CHUNK_SIZE];
        let count = self.try_receive(&mut chunk)?;
        read_buffer.push_back(&chunk[..count]);
        let result = read_buffer.take_record(delimiter, count == 0, output, limit);
        if !read_buffer.is_empty() {
            drop(guard);
            self.source.wake_readers();
        }
        result
    }

    #[inline]
    pub(super) fn poll_read(
        &self,
        waiter: &mut Waiter<'_, Socket>,
        context: &mut Context<'_>,
        buffer: &mut [u8],
    ) -> Poll<io::Result<usize>> {
        waiter.poll(context, || match &mut *lock(&self.read_buffer) {
            Some(read_buffer) if !read_buffer.is_empty() => Ok(read_buffer.take(buffer)),
            _ if buffer.is_empty() => Ok(0),
            _ => self.try_receive(buffer),
        })
    }

    #[inline]
    fn try_receive(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.try_io(Direction::Read, |mut socket| socket.read(buffer))?;
        if (1..buffer.len()).contains(&count) {
            self.source.record_short_read();
        }
        Ok(count)
    }
}

/// Returns the bytes of an unfinished `read_exact` to its stream.
struct PartialRead<'s, 'b> {
    stream: &'s TcpStream,
    buffer: &'b mut [u8],
    filled_count: usize,
}

impl PartialRead<'_, '_> {
    fn put_back(&mut self) {
        if self.filled_count > 0 {
            let bytes = &self.buffer[..core::mem::take(&mut self.filled_count)];
            lock(&self.stream.read_buffer).get_or_insert_default().push_front(bytes);
            self.stream.source.wake_readers();
        }
    }
}

impl Drop for PartialRead<'_, '_> {
    fn drop(&mut self) {
        self.put_back();
    }
}
