//! Frames that move between threads.

#![forbid(unsafe_code)]

mod moves;
mod on_tokio;
mod parallel;
mod tree;
