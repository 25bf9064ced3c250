//! The functions that generated code calls. None of them is public API.
//!
//! A method that generated code calls takes `self` by value, is called by its path, or starts with `__`.
//! Otherwise a user's method of that name could take precedence over it.
//!
//! A type that a body holds across a suspension has no projection in a field, and its `Send` impl has no bound that
//! relates two types. rustc checks an `async` block's auto traits with each lifetime replaced by a distinct
//! one, so `GeneratorPromise<&str>: YieldValue<&str>` does not hold there.
//!
//! # Invariants
//!
//! Generated code maintains these, for the reasons in `docs/soundness.md`.
//!
//! - **G1, checked accesses.** The states read, borrow, move and assign a slot only where the
//!   borrow-check copy does the same to the local or temporary that the slot stores.
//! - **G2, drop flags.** A slot whose type needs dropping has its flag set exactly while it holds a
//!   value. Slots that share storage never hold values at the same time.
//! - **G3, contexts.** A [`ResumeContext`] is used only by the body of its own frame, and an
//!   [`ActivePoll`] only during the poll that it describes. When a suspension returns a `Step`, the
//!   body returns that step at once, and polls the same suspension first when it is resumed.
//! - **G4, unreachable code.** The borrow-check copy and the probes are compiled, and never run.
//! - **G5, one frame type.** The closures and the `async` block of an opaque coroutine all use copies
//!   of one [`FrameType`], and its `start` closure returns the frame that it has created with that.
//!   That closure captures what the body's `async` block captures, and nothing else with a size.

mod awaitee;
mod context;
mod delegate;
mod explicit;
mod hooks;
mod lending;
mod movable;
mod native;
mod opaque;
mod placement;
mod question_mark;
mod return_type;
mod script;
mod typed_frame;

pub use crate::frame::Function;
pub use crate::task::TaskOutput;
pub use crate::{AsyncGenerator, Generator, Task, YieldValue};
pub use context::{ActivePoll, ResumeContext, Type};
pub use core::iter::{IntoIterator, Iterator};
pub use core::marker::PhantomPinned;
pub use core::mem::{DropGuard, ManuallyDrop};
pub use core::ops::ControlFlow::{Break, Continue};
pub use core::option::Option::{None, Some};
pub use core::ptr::write;
pub use core::result::Result::{Err, Ok};
pub use coro_macros::{expand_block, expand_body};
pub use explicit::*;
pub use hooks::check_plain_await;
pub use movable::*;
pub use native::{Identity, suspend};
pub use opaque::{FrameType, OpaqueReturnTypeWitness, next_item};
pub use question_mark::{FromResidual, Try};
pub use return_type::AsyncReturnTypeWitness;
pub use script::{borrow_script_context, get_script_context, make_borrow_token};
pub use typed_frame::FrameInfo;

/// The imports of an expansion. No method of theirs can be mistaken for one of the user's.
pub mod prelude {
    pub use super::awaitee::AnyAwaitable as _;
    pub use super::delegate::AnySource as _;
    pub use super::explicit::{ForgetField as _, ForgetReceiver as _, UnsizedField as _};
    pub use super::hooks::{Awaits as _, Yields as _};
    pub use super::native::AnyOutput as _;
    pub use super::return_type::{AnyHooks as _, CoroutineExt as _};
    pub use crate::__private as __coro;
}

/// The further imports of a coroutine that is held by value. Elsewhere, rustc would suggest them in type errors.
pub mod movable_prelude {
    pub use super::movable::{AnySlot as _, MovableYields as _, MutableReferenceSlot as _};
}

pub const fn describe_function(name: &'static str, file: &'static str, lines: &'static [u32]) -> Function {
    Function { name, file, lines }
}

/// Returns `value`. Unlike a block or a `let`, a call is neither a place expression nor linted as redundant.
#[inline(always)]
pub fn identity<T>(value: T) -> T {
    value
}

/// A value of any type, for code that never runs (G4).
pub fn unreachable_value<T>() -> T {
    unreachable!()
}

/// Ends borrow checking: the code after a call is only type checked (G4).
pub fn mark_unreachable() -> ! {
    unreachable!()
}
