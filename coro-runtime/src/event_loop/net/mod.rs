//! TCP sockets.
//!
//! Each call is tried first, and waits only if it would block. The methods take `&self`, so one task
//! may read a socket while another writes it. A socket is `Send` and `Sync`, and works on whichever
//! loop awaits it.
//!
//! ```
//! use coro_runtime::net::{TcpListener, TcpStream};
//! use coro_runtime::{block_on, coro};
//!
//! #[coro]
//! async fn greet() -> std::io::Result<Vec<u8>> {
//!     let listener = TcpListener::bind("127.0.0.1:0").await?;
//!     let client = TcpStream::connect(listener.local_addr()?).await?;
//!     let (server, _) = listener.accept().await?;
//!     client.write_all(b"hello\n").await?;
//!     let mut line = Vec::new();
//!     server.read_until(b'\n', &mut line, 100).await?;
//!     Ok(line)
//! }
//!
//! assert_eq!(block_on(greet()).unwrap(), b"hello\n");
//! ```

#[cfg(not(unix))]
compile_error!("the `net` feature of coro-runtime needs a Unix system");

mod address;
mod connect;
#[cfg(feature = "futures-io")]
mod io_traits;
mod listener;
pub(super) mod reactor;
mod read;
mod read_buffer;
#[expect(unsafe_code, reason = "it shares a descriptor between selectors")]
mod selector;
mod source;
mod split;
mod stream;

pub use address::ToSocketAddrs;
pub use listener::TcpListener;
pub use split::{OwnedReadHalf, OwnedWriteHalf};
pub use stream::TcpStream;
