//! Coroutines that are held by value: cloning, printing, saving and restoring them.

#![expect(clippy::needless_range_loop, reason = "an iterator over a local cannot be saved")]

mod bodies;
mod decoder;
mod format;
mod resumable;
mod support;
mod traits;
