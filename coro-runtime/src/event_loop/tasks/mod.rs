//! Spawned tasks: their slots, the table of those, the scheduler, and their handles.
//!
//! # Invariants
//!
//! - **T1, one thread.** A slot is reached only from the thread whose table it is in.
//! - **T2, a slot in use stays.** Until its state is vacant, a slot is not reused and its page is not freed. Whoever
//!   makes it vacant releases the slot.
//! - **T3, the payload.** It holds the future while the task is live, the output or the panic while the state has that
//!   outcome, and a link while the slot is in the free list. The vtable is the future's, and the handle's type is
//!   that of its output.
//! - **T4, no re-entry.** The future is polled and dropped only by whoever made the transition to running.
//! - **T5, wakers own nothing.** A task's waker is its address, which is never dereferenced.

#[expect(unsafe_code, reason = "it knows the type of the output")]
mod handle;
#[expect(unsafe_code, reason = "it erases types")]
mod payload;
#[expect(unsafe_code, reason = "it creates wakers")]
mod scheduler;
#[expect(unsafe_code, reason = "it erases the type of the future")]
mod slot;
mod state;
#[expect(unsafe_code, reason = "it allocates the slots")]
mod table;
mod watermark;

pub(super) use handle::run_scoped;
pub use handle::{JoinHandle, spawn};
pub(super) use scheduler::{Mode, Scheduler, clone_waker, drop_waker, wake};
pub(super) use slot::Slot;
