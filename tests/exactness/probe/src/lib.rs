//! Values, futures and a driver that print all that a coroutine does.
//!
//! The trace goes to stdout, and depends only on the coroutine's behaviour.

mod driver;
mod drop_tracer;
pub mod fixtures;
mod futures;
pub mod opaque;
pub mod size;
#[cfg(feature = "third-party")]
mod subscriber;
mod trace;
pub mod yielding;

pub use driver::{drive, run_unit};
pub use drop_tracer::{DropTracer, PanicOnDrop};
pub use futures::{Later, Pause, later, pause};
pub use std::future::{Future, IntoFuture};
#[cfg(feature = "third-party")]
pub use subscriber::print_tracing;
pub use trace::{note, seen};

// Only the cases use these, and they link to this library's builds of them.
#[cfg(feature = "third-party")]
use {::futures as _, anyhow as _, log as _, tokio as _, tracing as _};
