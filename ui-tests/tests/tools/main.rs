//! Coverage, gdb, backtraces, rustdoc, errors and clippy treat a coroutine as they treat an `async fn`.
//!
//! Each test builds a program from `programs`, whose coroutines are marked `#[coro]`.

mod backtraces;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod coverage;
mod diagnostics;
#[cfg(target_os = "linux")]
mod gdb;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod line_counts;
mod program;
mod rustdoc;
