//! Checks that a `#[coro]` body means what it means in an `async fn`. See `docs/exactness.md`.

pub mod cases;
pub mod cost;
mod cpu_time;
pub mod fuzz;
mod generator_form;
pub mod lowering;
pub mod mutation;
mod opaque_form;
mod oracle;
pub mod real_code;
mod snapshot_form;
pub mod syntax;
pub mod toolchain;
mod traces;
pub mod variant;
pub mod verdict;
