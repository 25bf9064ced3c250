//! The coroutines that exchange borrows with their resumer, each valid only until the next resume or suspension.
//!
//! # Invariants
//!
//! `docs/soundness.md` has the proofs.
//!
//! - **L1, lent items.** A [`LendingPromise`] holds a pointer only from the start of a yield until its frame
//!   is resumed or finished. The awaitee of that yield keeps the pointee alive and shared.
//! - **L2, current context.** A script's body runs either inside [`Script::resume`] of the outermost script,
//!   whose mailbox then points to that call's `context`, or under a `Handle`, with no pointer in that mailbox.
//! - **L3, no borrow survives a resume.** Each borrow of the context also borrows the body's `BorrowToken`
//!   mutably, as does each suspension that the macro rewrites. After any other suspension, `Script::resume`
//!   destroys the chain before it returns.

mod generator;
mod script;

pub(crate) use generator::LendingPromise;
pub use generator::{LendingGenerator, SendLendingGenerator};
pub(crate) use script::ScriptPromise;
pub use script::{Script, SendScript};
