//! Decides from its type whether a slot is stored, and checks what a stored one must satisfy.

use super::slots::Stored;
use crate::__private::explicit::{Borrow, Move, Unimplemented};
use crate::__private::{ResumeContext, Type, UseMode};

/// For the slot of the local `Name`, in a coroutine whose return type has `Bounds`.
///
/// With `Skip = Move` the slot is not stored. `Consume` is the mode of the local's last method call before a suspension.
pub struct SlotPolicy<Name, Bounds, Skip, Consume>(Type<(Name, Bounds, Skip, Consume)>);

impl<Name, Bounds, Skip, Consume> SlotPolicy<Name, Bounds, Skip, Consume> {
    #[inline(always)]
    pub const fn new(_: UseMode<Skip>, _: UseMode<Consume>) -> Self {
        Self(Type::new())
    }
}

impl<Name, Bounds, Skip, Consume> Clone for SlotPolicy<Name, Bounds, Skip, Consume> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Name, Bounds, Skip, Consume> Copy for SlotPolicy<Name, Bounds, Skip, Consume> {}

pub const NEVER_MOVES: UseMode<Borrow> = UseMode::new();

/// `Impl` is inferred, so rustc selects an impl only if its bounds hold. If none does, `Storage` stays unknown, and the
/// return type's own bounds add no second error.
#[diagnostic::on_unimplemented(
    message = "`{Name}` is saved at a suspension, and its type `{T}` lacks a trait of the coroutine's return type",
    label = "saved at a suspension",
    note = "each of `Clone`, `Debug`, `Serialize` and `DeserializeOwned` that the return type names is required of it",
    note = "implement the trait, or end the value's scope or `drop` it before the suspension",
    note = "a `for` loop saves its iterator: loop over a range of indices if that lacks the trait"
)]
pub trait Stores<Name, Bounds, T, Consume, Impl> {
    type Storage;
    const IS_STORED: bool;
}

#[diagnostic::do_not_recommend]
impl<Name, Bounds, T, Consume> Stores<Name, Bounds, T, Consume, ()> for Move {
    type Storage = ();
    const IS_STORED: bool = false;
}

#[diagnostic::do_not_recommend]
impl<Name, Bounds: Requires<T>, T, Consume> Stores<Name, Bounds, T, Consume, ()> for Borrow {
    type Storage = Stored<T, Consume>;
    const IS_STORED: bool = true;
}

#[diagnostic::do_not_recommend]
impl<Name, Bounds, T: Unimplemented, Consume> Stores<Name, Bounds, T, Consume, !> for Borrow {
    type Storage = ();
    const IS_STORED: bool = false;
}

/// Returns `storage` if the slot is stored, and otherwise its place on the stack.
#[inline(always)]
pub fn locate_slot<Name, Bounds, Skip: Stores<Name, Bounds, T, Consume, Impl>, Consume, T, Impl>(
    _: SlotPolicy<Name, Bounds, Skip, Consume>,
    storage: *mut Skip::Storage,
    on_stack: *mut T,
) -> *mut T {
    if Skip::IS_STORED { storage.cast() } else { on_stack }
}

/// The macro has required `Bound` of every saved value, with that value's own lifetimes. The stored slots' types have
/// erased lifetimes, so their own impls show nothing.
#[diagnostic::on_unimplemented(
    message = "the return type needs a snapshot trait that it does not name",
    note = "`#[coro]` sees only the bounds `Clone`, `Debug`, `Serialize` and `DeserializeOwned`, and no supertraits: add it by that name"
)]
pub trait Checks<Bound> {}

/// A list of bounds, such as `NeedsClone<NeedsDebug<()>>`, that `T` satisfies.
pub trait Requires<T> {}

impl<T> Requires<T> for () {}

macro_rules! define_bounds {
    ($($name:ident: $bound:path;)*) => {$(
        pub struct $name<Rest>(Rest);

        impl<T: $bound, Rest: Requires<T>> Requires<T> for $name<Rest> {}
    )*};
}

define_bounds! { NeedsClone: Clone; NeedsDebug: core::fmt::Debug; }
#[cfg(feature = "serde")]
define_bounds! { NeedsSerialize: serde::Serialize; NeedsDeserialize: serde::de::DeserializeOwned; }
#[cfg(not(feature = "serde"))]
define_bounds! { NeedsSerialize: Sized; NeedsDeserialize: Sized; }

/// Selects a method by the type of a slot: an inherent one if that applies, and otherwise a trait's.
pub struct SlotProbe<T>(pub *mut T);

impl<T: Copy> SlotProbe<T> {
    /// Whether a slot that is never read again has nothing to save. If its type does not show that, `last_use` does.
    pub fn __select_skip_mode<M>(self, _last_use: UseMode<M>) -> UseMode<Move> {
        UseMode::new()
    }
}

pub trait MutableReferenceSlot: Sized {
    fn __select_skip_mode<M>(self, _last_use: UseMode<M>) -> UseMode<Move> {
        UseMode::new()
    }
}

impl<T: ?Sized> MutableReferenceSlot for SlotProbe<&mut T> {}
impl<T: ?Sized> MutableReferenceSlot for SlotProbe<Option<&mut T>> {}

pub trait AnySlot {
    fn __select_skip_mode<M>(&self, last_use: UseMode<M>) -> UseMode<M> {
        last_use
    }

    /// `Move` if fields can be moved out of the type.
    fn __select_destructuring_mode(&self) -> UseMode<Move> {
        UseMode::new()
    }
}

impl<T> AnySlot for SlotProbe<T> {}

#[expect(drop_bounds, reason = "this asks for a `Drop` impl, and not for drop glue")]
impl<T: Drop> SlotProbe<T> {
    pub fn __select_destructuring_mode(self) -> UseMode<Borrow> {
        UseMode::new()
    }
}

#[diagnostic::on_unimplemented(
    message = "this temporary is alive at a suspension, and a coroutine that is held by value saves only named locals",
    label = "not `Copy`, and not consumed",
    note = "evaluate the expression in a `let` first, or bind every field in each pattern that suspends, a `for`'s too"
)]
pub trait IsSkipped {}

#[diagnostic::do_not_recommend]
impl IsSkipped for Move {}

/// The pointer to a loop's item, for its type only (G4).
pub fn unwrap_item_type<T>(_: *mut Option<T>) -> *mut T {
    unreachable!()
}

/// Returns a temporary of a suspension's operand. No trait shows whether a type needs dropping.
#[inline(always)]
pub fn assert_no_drop<T>(temporary: T) -> T {
    const {
        assert!(
            !core::mem::needs_drop::<T>(),
            "a coroutine that is held by value cannot save this temporary; evaluate the yielded value in a `let` first"
        );
    }
    temporary
}

pub fn assert_skipped<M: IsSkipped>(_: UseMode<M>) {}

#[diagnostic::on_unimplemented(
    message = "this value implements `Drop`, so the pattern does not consume it before the suspension",
    label = "destructured here",
    note = "bind the value in a `let`, and match a reference to it"
)]
pub trait IsDestructured {}

#[diagnostic::do_not_recommend]
impl IsDestructured for Move {}

pub fn assert_destructured<M: IsDestructured>(_: UseMode<M>) {}

/// A lifetime that outlives every local of the body.
#[derive(Clone, Copy)]
pub struct Outlives<'a>(pub Type<&'a ()>);

impl<'a> Outlives<'a> {
    /// Confirms S2 for `local`, and unifies its type with that of `witness` (G4).
    pub fn check_saved_local<T>(self, _witness: Type<T>, _local: &T)
    where
        T: 'a, // A coroutine held by value cannot borrow its own local across a suspension: use an index or a clone.
    {
    }
}

impl<T> Type<T> {
    pub fn unreachable_context(self) -> ResumeContext<T> {
        unreachable!()
    }

    pub fn unreachable_pointer(self) -> *mut T {
        unreachable!()
    }
}

/// A branch that the borrow checker follows in both directions (G4).
pub fn is_bypassed() -> bool {
    unreachable!()
}

/// Unlike a call that returns an uninhabited `T`, this does not end borrow checking (G4).
pub fn make_bypass_value<T>() -> Option<T> {
    unreachable!()
}

/// Takes the place of a move, and leaves the local initialized (G4).
pub fn simulate_move<T>(_: &T) -> T {
    unreachable!()
}
