//! `co_yield!` and `.await`, as calls of the promise's hooks.
//!
//! A [`ResumeContext`] has the hooks of its promise, and these methods require them of it. If a
//! hook is missing, rustc then reports that once, with the message of the hook's trait.

use super::ResumeContext;
use super::awaitee::{AwaitOperand, AwaiterAwaitee, Suspension};
use crate::generator::GeneratorPromise;
use crate::{AwaitAsIs, AwaitTransform, Awaiter, YieldValue};
use core::marker::PhantomData;

impl<P: YieldValue<T>, T> YieldValue<T> for ResumeContext<P> {
    type Output = P::Output;

    fn yield_value(&self, value: T) -> impl Awaiter<Output = P::Output> {
        self.get_promise().yield_value(value)
    }
}

impl<P: AwaitTransform<A>, A> AwaitTransform<A> for ResumeContext<P> {
    type Awaitable = P::Awaitable;

    #[inline(always)]
    fn await_transform(&self, value: A) -> P::Awaitable {
        self.get_promise().await_transform(value)
    }
}

pub trait Yields<P, T> {
    fn prepare_yield(self, value: T) -> YieldOperand<P, T>;
}

impl<P, T> Yields<P, T> for ResumeContext<P>
where
    Self: YieldValue<T>,
{
    #[inline(always)]
    fn prepare_yield(self, value: T) -> YieldOperand<P, T> {
        YieldOperand(self, value)
    }
}

/// The operand of a `co_yield!`.
pub struct YieldOperand<P, T>(pub(super) ResumeContext<P>, pub(super) T);

impl<P, T> YieldOperand<P, T> {
    /// `hook` is `YieldValue::yield_value`. The body passes it, so that `A` is the awaiter's own type and no projection.
    #[inline(always)]
    pub fn apply_yield_hook<'p, A>(self, hook: impl FnOnce(&'p P, T) -> A) -> Suspension<AwaiterAwaitee<A>>
    where
        P: 'p,
    {
        Suspension(AwaiterAwaitee(hook(self.0.get_promise(), self.1), PhantomData))
    }
}

impl<W> Suspension<W> {
    /// This suspension needs no hook. The bound only determines the type parameters of `_hook`.
    #[inline(always)]
    pub fn apply_yield_hook<A>(self, _hook: impl FnOnce(&'static GeneratorPromise<()>, ()) -> A) -> Self {
        self
    }
}

pub trait Awaits<A>: AwaitTransform<A> + Sized {
    #[inline(always)]
    fn prepare_await(self, operand: A) -> AwaitOperand<Self::Awaitable> {
        AwaitOperand(self.await_transform(operand))
    }
}

impl<P, A> Awaits<A> for ResumeContext<P> where Self: AwaitTransform<A> {}

#[diagnostic::on_unimplemented(
    message = "this `.await` is among a macro's arguments, where it would bypass the coroutine's promise",
    label = "the promise has an `await_transform`, or cannot await",
    note = "write `co_await!(future)`, or await in a `let` before the macro"
)]
pub trait AllowsPlainAwait {}

#[diagnostic::do_not_recommend]
impl<P: AwaitAsIs> AllowsPlainAwait for ResumeContext<P> {}

/// Compiles only if an `.await` that the macro cannot rewrite means the same as one that it can.
#[inline(always)]
pub fn check_plain_await(_: impl AllowsPlainAwait) {}
