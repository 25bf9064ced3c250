//! The core runtime, through its public API alone.

#![forbid(unsafe_code)]

mod allocators;
mod async_generators;
mod attributes;
mod awaiters;
mod block_macros;
mod depth;
mod dyn_traits;
mod fragments;
mod generators;
mod handles;
mod hooks;
mod lending_generators;
mod opaque;
mod question_mark;
mod scripts;
mod send_bounds;
mod std_traits;
mod support;
mod tasks;
mod transfer;
mod two_way;
mod under_async_trait;
