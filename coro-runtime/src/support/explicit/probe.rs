//! Asks rustc whether a use of a saved local moves from it.
//!
//! A probe is a closure that repeats the use on a [`Placeholder`]. rustc infers whether the closure
//! captures that by value or by reference, and the closure's auto traits show which.

use crate::__private::{ResumeContext, Type};
use core::marker::PhantomData;
use core::panic::{RefUnwindSafe, UnwindSafe};

/// A closure that owns a placeholder is `UnwindSafe` and not `Unpin`. One that borrows it is the reverse.
pub struct Placeholder<T> {
    pub value: T,
    /// Makes it uninhabited, so the code after its creation is not borrow checked (G4).
    pub never: !,
}

/// Has no implementations, so a conditional impl that requires it acts as a negative impl.
pub trait Unimplemented {}

impl<T> Unpin for Placeholder<T> where Self: Unimplemented {}
impl<T> RefUnwindSafe for Placeholder<T> where Self: Unimplemented {}
impl<T> UnwindSafe for Placeholder<T> {}

pub fn make_placeholder<T>(_slot: *mut T) -> Placeholder<T> {
    unreachable!()
}

impl<T> Placeholder<T> {
    /// Makes a probe capture the whole placeholder, and ends borrow checking of the probe's body (G4).
    pub fn __capture(&self) -> ! {
        unreachable!()
    }
}

impl<T: ?Sized> Field<&mut T> {
    /// A `&mut` field counts as moved, and may be behind a reference, from which it can only be reborrowed.
    #[inline(always)]
    pub fn forget_field(self, _: &T) {}
}

/// Forgets a field that is not a `&mut`.
pub trait ForgetField<T>: Sized {
    #[inline(always)]
    fn forget_field(self, field: T) {
        core::mem::forget(field);
    }
}

impl<T> ForgetField<T> for Field<T> {}

/// Forgets a field that may be unsized, in which case the call borrows it.
pub trait ForgetReceiver: Sized {
    #[inline(always)]
    fn __forget_receiver(self) {
        core::mem::forget(self);
    }
}

impl<T> ForgetReceiver for T {}

pub struct Move;
pub struct Borrow;

pub trait CapturesBy<M> {}
impl<C: UnwindSafe> CapturesBy<Move> for C {}
impl<C: Unpin> CapturesBy<Borrow> for C {}

pub trait Mode {
    const IS_MOVE: bool;
    /// `()` in the mode of its name, and `!` in the other.
    type IfMove: Inhabited;
    type IfBorrow: Inhabited;
}

impl Mode for Move {
    const IS_MOVE: bool = true;
    type IfMove = ();
    type IfBorrow = !;
}

impl Mode for Borrow {
    const IS_MOVE: bool = false;
    type IfMove = !;
    type IfBorrow = ();
}

/// Creates a value of `()`, and panics for `!`.
pub trait Inhabited {
    fn create_value() -> Self;
}

impl Inhabited for () {
    #[inline(always)]
    fn create_value() {}
}

impl Inhabited for ! {
    fn create_value() -> ! {
        unreachable!()
    }
}

/// Whether one use moves from its local: `Move` or `Borrow`, as its probe determines.
pub struct UseMode<M>(PhantomData<Type<M>>);

impl<M: Mode> UseMode<M> {
    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    pub fn infer_from<R>(self, _probe: impl FnOnce() -> R + CapturesBy<M>) -> R {
        unreachable!()
    }

    #[inline(always)]
    pub fn is_move(self) -> bool {
        M::IS_MOVE
    }

    /// In the other mode the result is uninhabited, so the code after the call is not borrow checked.
    #[inline(always)]
    pub fn assume_move(self) -> M::IfMove {
        Inhabited::create_value()
    }

    /// As [`assume_move`](Self::assume_move).
    #[inline(always)]
    pub fn assume_borrow(self) -> M::IfBorrow {
        Inhabited::create_value()
    }
}

impl<M> Clone for UseMode<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for UseMode<M> {}

/// Selects a method by the type of a field: an inherent one if that applies, and otherwise a trait's.
pub struct Field<T: ?Sized>(pub *const T);

impl<T> Field<T> {
    /// # Safety
    /// As for [`ResumeContext::take_field`].
    #[inline(always)]
    pub unsafe fn take_receiver<P>(self, context: ResumeContext<P>, move_flag: usize) -> (T,) {
        // SAFETY: the caller's conditions.
        (unsafe { context.take_field(self.0, move_flag).read() },)
    }
}

/// An unsized field is never moved, so this is only type checked (G4).
pub trait UnsizedField<T: ?Sized>: Sized {
    fn take_receiver<'a, P>(self, _: ResumeContext<P>, _: usize) -> &'a mut (T,) {
        unreachable!()
    }
}

impl<T: ?Sized> UnsizedField<T> for Field<T> {}
