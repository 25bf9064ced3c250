//! C++20-style coroutines for stable Rust.
//!
//! [`#[coro]`](coro) turns a function into a numbered-state struct in a pooled frame. Its body means
//! exactly what it means in an `async fn`: where the macro cannot prove that, rustc lowers the body.
//!
//! ```
//! use coro_runtime::{AsyncGenerator, block_on, coro, yield_now};
//!
//! #[coro]
//! fn countdown(from: u32) -> AsyncGenerator<'static, u32> {
//!     co_yield!(from);
//!     if from > 0 {
//!         yield_now().await;
//!         co_yield_from!(countdown(from - 1));
//!     }
//! }
//!
//! #[coro]
//! async fn total(from: u32) -> u32 {
//!     let (mut numbers, mut total) = (countdown(from), 0);
//!     while let Some(number) = numbers.next().await {
//!         total += number;
//!     }
//!     total
//! }
//!
//! assert_eq!(block_on(total(3)), 6);
//! ```
//!
//! The return type picks the kind of coroutine:
//!
//! | Return type | Is | `Send` form |
//! |---|---|---|
//! | that of an `async fn` | a `Future`, on any executor | automatic |
//! | [`Task`] | the same, with a name | [`SendTask`] |
//! | [`Generator`] | an `Iterator` | [`SendGenerator`] |
//! | [`LendingGenerator`] | a generator whose items borrow its locals | [`SendLendingGenerator`] |
//! | [`AsyncGenerator`] | a `Stream` | [`SendAsyncGenerator`] |
//! | [`TwoWay`] | a coroutine whose yields are answered | [`SendTwoWay`] |
//! | `impl` [`Resumable`] | the same, held by value, so that it can be cloned and saved | automatic |
//! | [`Script`] | a coroutine that gets a `&mut` at each resume | [`SendScript`] |
//! | `impl Iterator`, `impl Stream`, `impl Future` | that, resumed by a direct call | automatic |
//! | a [`Coroutine`] of your own | what its [`Promise`] and [`Awaiter`]s make it | with [`Sendable`] |
//!
//! [`generator!`], [`stream!`] and [`try_stream!`] are coroutines as expressions.
//!
//! # Features
//!
//! With none, the crate needs neither `std` nor a heap, and takes frames from an [`allocator`] that you name.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | frames from the global allocator, and `Resumer` |
//! | `std` (default) | the panic hook, `join`, and the event loop: `block_on`, `spawn`, `time`, `mpsc`, `inspect` |
//! | `pool` (default) | frames from thread-local free lists |
//! | `stack-growth` (default) | recursion of any depth through a join or a `timeout` |
//! | `net` | `net`: TCP sockets, on Unix |
//! | `futures-io` | `AsyncRead` and `AsyncWrite` for the sockets |
//! | `lifecycle` | `lifecycle`: events and counts for each frame |
//! | `tracing` | those events as `tracing` events |
//! | `serde` | `Serialize` and `Deserialize` for a suspended coroutine |
//! | `rayon` | `parallel`: `Send` tasks on rayon's pool |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod allocator;
mod async_generator;
#[cfg(feature = "std")]
mod awaitable;
mod awaiter;
mod block_macros;
#[cfg(feature = "std")]
mod budget;
#[cfg(feature = "std")]
mod callback;
#[cfg(feature = "std")]
mod clock;
#[cfg(feature = "std")]
mod event_loop;
#[cfg(feature = "std")]
mod external_wait;
mod frame;
mod generator;
mod handle;
#[cfg(feature = "std")]
pub mod join;
mod lending;
#[cfg(feature = "lifecycle")]
pub mod lifecycle;
#[cfg(feature = "std")]
mod lock;
mod mailbox;
#[cfg(feature = "rayon")]
pub mod parallel;
mod promise;
#[cfg(feature = "std")]
mod random;
mod recorder;
mod resumable;
#[cfg(feature = "alloc")]
mod resumer;
#[cfg(feature = "std")]
mod stack;
mod task;
#[cfg(feature = "std")]
mod thread_state;
mod threads;
mod two_way;
mod typed_owner;
#[cfg(feature = "std")]
mod unwind;

#[doc(hidden)]
#[path = "support/mod.rs"]
pub mod __private;

pub use async_generator::{AsyncGenerator, SendAsyncGenerator};
pub use awaiter::{Awaiter, Caller, IntoAwaiter, Suspend, SuspendAlways, SuspendNever, Transfer};
#[cfg(feature = "std")]
pub use callback::{Abandoned, Completer, from_callback};
pub use coro_macros::coro;
#[cfg(feature = "std")]
pub use event_loop::exports::*;
pub use generator::{Generator, SendGenerator};
pub use handle::{Erased, Handle, Id};
#[cfg(feature = "std")]
pub use join::{try_when_all, when_all, when_any};
pub use lending::{LendingGenerator, Script, SendLendingGenerator, SendScript};
pub use promise::{AwaitAsIs, AwaitTransform, Coroutine, Promise, YieldValue};
pub use resumable::Resumable;
#[cfg(feature = "alloc")]
pub use resumer::Resumer;
pub use task::{SendTask, Task};
pub use threads::{Admits, Local, Sendable};
pub use two_way::{Resumed, SendTwoWay, TwoWay};
