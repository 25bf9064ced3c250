//! `co_yield!` and `co_yield_from!` in a [`LendingGenerator`].

use super::awaitee::{Awaitee, Suspension};
use super::delegate::{Source, YieldFromOperand};
use super::{ResumeContext, Type};
use crate::LendingGenerator;
use crate::frame::{Callee, Step, Turn, Why};
use crate::lending::LendingPromise;
use core::borrow::Borrow;
use core::ops::Deref;
use core::pin::Pin;

/// Has the `prepare_yield` of a lending generator. If that were a method of `ResumeContext`, rustc would
/// suggest it in the type errors of every other coroutine.
pub struct Lender<T: ?Sized>(Type<*const T>);

impl<T: ?Sized> Deref for ResumeContext<LendingPromise<T>> {
    type Target = Lender<T>;

    #[inline(always)]
    fn deref(&self) -> &Lender<T> {
        &const { Lender(Type::new()) }
    }
}

impl<T: ?Sized> Lender<T> {
    /// The operand of `co_yield!` coerces to `&T`, and may have any lifetime.
    #[inline(always)]
    pub fn prepare_yield<'i>(&self, item: &'i T) -> Suspension<LentItem<'i, T>> {
        Suspension(LentItem(item))
    }
}

/// Borrows an item for as long as the frame is suspended at its yield (L1).
pub struct LentItem<'i, T: ?Sized>(&'i T);

impl<T: ?Sized> Awaitee for LentItem<'_, T> {
    type Output = ();

    #[inline(always)]
    unsafe fn begin_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        // SAFETY: only this promise has a `Lender`. The frame suspends, and calls `poll_await` next (G3, L1).
        unsafe { turn.frame.promise::<LendingPromise<T>>().set_item(self.0) };
        turn.suspend(Why::Paused)
    }

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        // SAFETY: only this promise has a `Lender` (G3).
        unsafe { turn.frame.promise::<LendingPromise<T>>() }.clear_item();
        Ok(())
    }
}

impl<'a, T: ?Sized, Threads> YieldFromOperand<LendingPromise<T>, LendingGenerator<'a, T, Threads>> {
    #[inline(always)]
    pub fn select_source(self) -> Suspension<LendingGenerator<'a, T, Threads>> {
        Suspension(self.1)
    }
}

impl<T: ?Sized, Threads> Awaitee for LendingGenerator<'_, T, Threads> {
    type Output = ();

    #[inline(always)]
    fn get_child(&self) -> Option<Callee> {
        Some(self.get_callee())
    }

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, _: &mut Turn<'_>) -> Result<(), Step> {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<I: IntoIterator<Item: Borrow<T>>, T: ?Sized> Source<LendingPromise<T>, [(); 2]> for I {
    type Items = Suspension<LentItems<I::IntoIter, I::Item, T>>;

    #[inline(always)]
    fn into_items(self, context: ResumeContext<LendingPromise<T>>) -> Self::Items {
        Suspension(LentItems { current: None, items: self.into_iter(), context })
    }
}

/// Owns each item of an iterator while the frame lends it (L1).
pub struct LentItems<I, Item, T: ?Sized> {
    current: Option<Item>,
    items: I,
    context: ResumeContext<LendingPromise<T>>,
}

impl<I: Iterator<Item: Borrow<T>>, T: ?Sized> Awaitee for LentItems<I, I::Item, T> {
    type Output = ();

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        // SAFETY: no field is structurally pinned.
        let Self { current, items, context } = unsafe { self.get_unchecked_mut() };
        context.get_promise().clear_item();
        *current = None;
        let Some(item) = items.next() else { return Ok(()) };
        let item: &I::Item = current.insert(item);
        // SAFETY: the frame suspends, and `current` is unchanged until it calls this again (G3, L1).
        unsafe { context.get_promise().set_item(item.borrow()) };
        turn.suspend(Why::Paused)
    }
}
