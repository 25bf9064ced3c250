//! A single-threaded event loop, and all that waits on it.
//!
//! Each thread has one loop, which `block_on` runs. It keeps tasks, timers and sockets in tables, and everything else
//! names them by index. So a waker is a plain number, and a wake on the loop's own thread needs no atomic and no lock.
//! Another thread sends the number to the loop's remote queue.
//!
//! Each table is a thread-local of its own module, and a module imports only those above it in this list:
//!
//! 1. `remote`: the ids of loops, and messages between threads
//! 2. `tasks`: the scheduler
//! 3. `time`, `mpsc`, `blocking`, `inspect` and `yield_now`; then `net`
//! 4. `driver`, which runs all of those; then `simulation`
//!
//! No table is borrowed while foreign code runs, and waking or dropping a waker counts as foreign code.

#![deny(unsafe_code)]

mod blocking;
mod driver;
pub mod inspect;
mod key;
pub mod mpsc;
#[cfg(feature = "net")]
pub mod net;
#[cfg_attr(not(feature = "net"), expect(dead_code, reason = "only sockets need some of it"))]
mod paged;
mod remote;
mod simulation;
mod tasks;
pub mod time;
mod wait_list;
mod yield_now;

/// What the crate's root exports.
pub(crate) mod exports {
    pub use super::blocking::spawn_blocking;
    pub use super::driver::block_on;
    #[cfg(feature = "net")]
    pub use super::net;
    pub use super::simulation::simulate;
    pub use super::tasks::{JoinHandle, spawn};
    pub use super::time::{Elapsed, interval, sleep, sleep_until, timeout};
    pub use super::yield_now::yield_now;
    pub use super::{inspect, mpsc, time};
}
