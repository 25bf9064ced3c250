//! The explicit lowering: a struct of slots, and a closure that runs one state.
//!
//! A function that can be a whole statement is not inlined in a debug build. Otherwise that statement's
//! line would have no instruction, and a debugger would move its breakpoint to another line.

mod probe;
mod slot;
mod states;

pub(super) use probe::{Borrow, Mode, Move, Unimplemented};
pub use probe::{Field, ForgetField, ForgetReceiver, UnsizedField, UseMode, make_placeholder};
pub use slot::{borrow_slot, erase_lifetimes, write_copy};
pub use states::{DROP_PARAMETERS, make_unit_value};
pub(super) use states::{ExplicitBody, StateOutput};

/// Returns the value of a macro in expression position, where it can declare no local. The bound
/// stops the value from borrowing the macro's temporaries.
#[inline(always)]
pub fn assert_static<T: 'static>(value: T) -> T {
    value
}

/// Returns a callee that is assumed to be a constructor. The bound confirms that it needs no drop.
#[inline(always)]
pub fn assert_copy<T: Copy>(callee: T) -> T {
    callee
}

/// As [`assert_static`], for a macro that must diverge.
#[inline(always)]
pub fn assert_never(never: !) -> ! {
    never
}

/// The destination of a `write!` that is only resolved and type checked (G4).
pub struct NullWriter;

impl NullWriter {
    pub fn write_fmt(self, _: core::fmt::Arguments<'_>) {}
}
