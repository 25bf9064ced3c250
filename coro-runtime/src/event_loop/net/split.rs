//! A stream's two directions, as values of their own.

use super::TcpStream;
use alloc::sync::Arc;
use core::ops::Deref;

impl TcpStream {
    /// Gives one owner to each direction, for two tasks. The socket closes when both are gone.
    ///
    /// ```
    /// use coro_runtime::net::{TcpListener, TcpStream};
    ///
    /// coro_runtime::block_on(async {
    ///     let listener = TcpListener::bind("127.0.0.1:0").await?;
    ///     let (_reader, writer) = TcpStream::connect(listener.local_addr()?).await?.into_split();
    ///     drop(writer);
    ///     assert_eq!(listener.accept().await?.0.read(&mut [0]).await?, 0);
    ///     std::io::Result::Ok(())
    /// })
    /// .unwrap();
    /// ```
    pub fn into_split(self) -> (OwnedReadHalf, OwnedWriteHalf) {
        let stream = Arc::new(self);
        (OwnedReadHalf(stream.clone()), OwnedWriteHalf(stream))
    }
}

/// The reader's share of a stream, with all its methods. See [`TcpStream::into_split`].
#[derive(Debug)]
pub struct OwnedReadHalf(Arc<TcpStream>);

/// The writer's share of a stream, with all its methods. Dropping it ends the writing direction.
/// See [`TcpStream::into_split`].
#[derive(Debug)]
pub struct OwnedWriteHalf(Arc<TcpStream>);

impl Deref for OwnedReadHalf {
    type Target = TcpStream;

    fn deref(&self) -> &TcpStream {
        &self.0
    }
}

impl Deref for OwnedWriteHalf {
    type Target = TcpStream;

    fn deref(&self) -> &TcpStream {
        &self.0
    }
}

impl Drop for OwnedWriteHalf {
    fn drop(&mut self) {
        // The reader sees whatever is wrong with the connection.
        let _ = self.0.shutdown_now();
    }
}
