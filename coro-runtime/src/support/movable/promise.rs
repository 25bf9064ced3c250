//! The promise of a movable coroutine, and its awaitees.

use crate::__private::awaitee::{Awaitee, Suspension};
use crate::__private::delegate::YieldFromOperand;
use crate::__private::{ResumeContext, Type};
use crate::frame::{Step, Turn, Why};
use crate::{Promise, Resumable, Resumed};
use core::cell::Cell;
use core::mem::ManuallyDrop;
use core::pin::Pin;

/// Carries the answer into one resumption, and the yielded value out of it.
pub struct MovablePromise<Y, A, R, const IS_ITERATOR: bool> {
    pub(super) yielded: Cell<Option<Y>>,
    pub(super) answer: Cell<Option<A>>,
    _result: Type<R>,
}

/// For `impl Iterator`.
pub type MovableGenerator<T> = MovablePromise<T, (), (), true>;
/// For `impl Resumable`.
pub type MovableTwoWay<Y, A, R> = MovablePromise<Y, A, R, false>;

impl<Y, A, R, const IS_ITERATOR: bool> Default for MovablePromise<Y, A, R, IS_ITERATOR> {
    #[inline(always)]
    fn default() -> Self {
        Self { yielded: Cell::new(None), answer: Cell::new(None), _result: Type::new() }
    }
}

impl<Y, A, R, const IS_ITERATOR: bool> Promise for MovablePromise<Y, A, R, IS_ITERATOR> {
    type Return = R;

    fn return_value(&self, _: R) {
        unreachable!("a resumption returns the body's value directly")
    }
}

impl<Y, A, R, const IS_ITERATOR: bool> MovablePromise<Y, A, R, IS_ITERATOR> {
    #[inline(always)]
    pub(in crate::__private) fn put(&self, value: Y) {
        // A resumption yields once, so the old value is `None`.
        core::mem::forget(self.yielded.replace(Some(value)));
    }
}

/// `co_yield!`. If this were an inherent method or in the prelude, rustc would suggest it in the type errors of every other coroutine.
pub trait MovableYields<P, Y> {
    fn prepare_yield(self, value: Y) -> Suspension<Yield<P>>;
}

impl<Y, A, R, const IS_ITERATOR: bool> MovableYields<MovablePromise<Y, A, R, IS_ITERATOR>, Y>
    for ResumeContext<MovablePromise<Y, A, R, IS_ITERATOR>>
{
    #[inline(always)]
    fn prepare_yield(self, value: Y) -> Suspension<Yield<MovablePromise<Y, A, R, IS_ITERATOR>>> {
        self.get_promise().put(value);
        Suspension(Yield(Type::new()))
    }
}

/// The awaitee of a `co_yield!` in a frame whose promise is a `P`. It is zero-sized, so it need not be stored.
pub struct Yield<P>(Type<P>);

impl<Y, A, R, const IS_ITERATOR: bool> Awaitee for Yield<MovablePromise<Y, A, R, IS_ITERATOR>> {
    type Output = A;

    #[inline(always)]
    unsafe fn begin_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        turn.suspend(Why::Paused)
    }

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<A, Step> {
        // SAFETY: the frame's own context has created this awaitee (G3).
        let promise = unsafe { turn.frame.promise::<MovablePromise<Y, A, R, IS_ITERATOR>>() };
        Ok(promise.answer.take().expect("each resumption after the first has an answer"))
    }
}

impl<T> ResumeContext<MovableGenerator<T>> {
    /// What a `co_yield_from!` of `source` stores (G4).
    pub fn make_delegate<I: IntoIterator>(self, source: I) -> I::IntoIter {
        source.into_iter()
    }
}

impl<Y, A, R> ResumeContext<MovableTwoWay<Y, A, R>> {
    pub fn make_delegate<D>(self, source: D) -> D {
        source
    }
}

/// The awaitee of a `co_yield_from!` of a `D`, in a frame whose promise is a `P`.
#[repr(transparent)]
pub struct Delegate<P, D>(D, Type<P>);

impl<P, D> Unpin for Delegate<P, D> {}

impl<T, I> YieldFromOperand<MovableGenerator<T>, I> {
    #[inline(always)]
    pub fn select_source(self) -> Suspension<Delegate<MovableGenerator<T>, I::IntoIter>>
    where
        I: IntoIterator<Item = T>,
    {
        Suspension(Delegate(self.1.into_iter(), Type::new()))
    }
}

impl<Y, A, R, D> YieldFromOperand<MovableTwoWay<Y, A, R>, D> {
    #[inline(always)]
    pub fn select_source(self) -> Suspension<Delegate<MovableTwoWay<Y, A, R>, D>>
    where
        D: Resumable<A, Yield = Y>,
    {
        Suspension(Delegate(self.1, Type::new()))
    }
}

impl<T, D: Iterator<Item = T>> Awaitee for Delegate<MovableGenerator<T>, D> {
    type Output = ();

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        let Some(item) = self.get_mut().0.next() else { return Ok(()) };
        // SAFETY: the frame's own context has created this awaitee (G3).
        unsafe { turn.frame.promise::<MovableGenerator<T>>() }.put(item);
        turn.suspend(Why::Paused)
    }
}

impl<Y, A, R, D: Resumable<A, Yield = Y>> Awaitee for Delegate<MovableTwoWay<Y, A, R>, D> {
    type Output = D::Return;

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<D::Return, Step> {
        // SAFETY: the frame's own context has created this awaitee (G3).
        let (child, promise) = (&mut self.get_mut().0, unsafe { turn.frame.promise::<MovableTwoWay<Y, A, R>>() });
        // At the first poll, an earlier suspension has taken the answer.
        let resumed = match promise.answer.take() {
            Some(answer) => child.resume(answer),
            None => child.start(),
        };
        match resumed {
            Resumed::Yielded(value) => promise.put(value),
            Resumed::Complete(result) => return Ok(result),
        }
        turn.suspend(Why::Paused)
    }
}

/// The stored slot of a delegate, in place of the awaitee on the stack. `locate` is the slot's `locate_slot`.
#[inline(always)]
pub fn locate_delegate<P, D>(
    awaitee: *mut ManuallyDrop<Delegate<P, D>>,
    locate: impl FnOnce(*mut D) -> *mut D,
) -> *mut ManuallyDrop<Delegate<P, D>> {
    locate(awaitee.cast()).cast()
}
