//! Frames: their layout, their owner, and the trampoline that runs them.
//!
//! # Invariants
//!
//! `SAFETY` comments throughout the crate cite these by number.
//!
//! - **F1, one owner.** A frame has one [`Owner`]. Only the owner frees it, and it runs only while
//!   the owner is borrowed mutably, so nothing re-enters it.
//! - **F2, layout.** A frame starts with a [`Header`], and its promise follows as in a `repr(C)`
//!   struct. It never moves, and its memory is not reused before its destructors have run. That
//!   memory is an allocator's block, or part of a pinned value that acts as the frame's owner.
//! - **F3, chains.** A suspended frame may wait for one child, whose owner it holds or borrows.
//!   In such a chain the root's `link` is the leaf, and every other frame's `link` is its parent.
//!   A frame with no child and no parent is a root that links to itself.
//! - **F4, only the leaf runs.** A parent runs again only when its child has finished or has given
//!   control back, and its locals are dropped only after its child's.
//! - **F5, finished is final.** A finished frame has no live local, and is a root that links to itself
//!   by the time that its owner can use it. Resuming it does nothing.
//! - **F6, shared promise.** A promise is only ever reached through shared references.
//! - **F7, stranded frames.** If an owner is used while its frame is still lent to a transfer, the
//!   borrower was forgotten, and what that borrows may be gone. The frame is leaked with its chain.
//! - **F8, closed promises.** A frame whose promise is `CLOSED` never transfers, even through a
//!   `yield_value` that another crate has added. If it cannot await, its children are its delegates.

mod dispatch;
mod header;
mod owner;
mod stack;
mod step;
mod trampoline;

pub use dispatch::{Dispatch, Dynamic, Resumption, Static};
pub use header::Function;
pub(crate) use header::{FrameRef, Header, State, VTable};
pub(crate) use owner::Owner;
pub(crate) use stack::StackBase;
pub use step::Step;
pub(crate) use step::Why;
pub(crate) use trampoline::Usual;
pub use trampoline::{Callee, Turn};
