//! Sleeps, timeouts and intervals. A timer never fires early, and every `Duration` is valid.
//!
//! ```
//! use coro_runtime::{block_on, coro, sleep, timeout};
//! use std::time::Duration;
//!
//! #[coro]
//! async fn times_out() -> bool {
//!     timeout(Duration::from_millis(1), sleep(Duration::MAX)).await.is_err()
//! }
//!
//! assert!(block_on(times_out()));
//! ```

mod interval;
mod sleep;
mod timeout;
pub(super) mod timers;
mod wheel;

use super::paged::Paged;
pub use crate::clock::now;
pub use interval::{Interval, MissedTickBehavior, interval, interval_at};
pub use sleep::{Sleep, sleep, sleep_until};
pub use timeout::{Elapsed, Timeout, timeout, timeout_at};
