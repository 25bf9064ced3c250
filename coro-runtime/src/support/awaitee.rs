//! What a frame stores while it is suspended at an `.await` or a `co_yield!`.

use crate::awaiter::Request;
use crate::frame::{Callee, Step, Turn, Why};
use crate::{Awaiter, IntoAwaiter, Task};
use core::marker::PhantomData;
use core::pin::Pin;
use core::task::Poll;

/// The operand of one suspension. `Err` is the step with which it must suspend (G3).
pub trait Awaitee {
    type Output;
    /// It is only polled: `begin_await` does nothing, and no child is linked.
    const IS_FUTURE: bool = false;

    /// The frame to run, if this is nothing but its owner.
    #[inline(always)]
    fn get_child(&self) -> Option<Callee> {
        None
    }

    /// # Safety
    /// It must be called once, first. The frame must suspend with the step in an `Err` (G3).
    #[inline(always)]
    unsafe fn begin_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        // SAFETY: the caller's conditions.
        if let Some(child) = self.get_child() { unsafe { turn.call(child) } } else { Ok(()) }
    }

    /// # Safety
    /// The frame must suspend with the step in an `Err`, and call this again when it is resumed (G3).
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<Self::Output, Step>;
}

/// An [`Awaitee`] that has not begun.
pub struct Suspension<W>(pub(crate) W);

/// The operand of an `.await`. A task finds the inherent `into_suspension`, and all else finds [`AnyAwaitable`]'s.
pub struct AwaitOperand<A>(pub(super) A);

impl<'a, T, Threads> AwaitOperand<Task<'a, T, Threads>> {
    #[inline(always)]
    pub fn into_suspension(self) -> Suspension<Task<'a, T, Threads>> {
        Suspension(self.0)
    }
}

pub trait AnyAwaitable<A> {
    fn into_suspension<Kind>(self) -> Suspension<A::Awaitee>
    where
        A: Awaitable<Kind>;
}

impl<A> AnyAwaitable<A> for AwaitOperand<A> {
    #[inline(always)]
    #[track_caller]
    fn into_suspension<Kind>(self) -> Suspension<A::Awaitee>
    where
        A: Awaitable<Kind>,
    {
        Suspension(self.0.into_awaitee())
    }
}

/// `Kind` keeps the implementations apart, and inference finds the one that applies.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be awaited",
    label = "not a future or an awaiter",
    note = "`.await` takes a type that implements `IntoFuture`, `Awaiter` or `IntoAwaiter`"
)]
pub trait Awaitable<Kind> {
    type Awaitee: Awaitee;
    fn into_awaitee(self) -> Self::Awaitee;
}

#[diagnostic::do_not_recommend]
impl<F: IntoFuture> Awaitable<()> for F {
    type Awaitee = FutureAwaitee<F::IntoFuture>;

    #[inline(always)]
    #[track_caller]
    fn into_awaitee(self) -> Self::Awaitee {
        FutureAwaitee(self.into_future())
    }
}

#[diagnostic::do_not_recommend]
impl<A: Awaiter<Target>, Target> Awaitable<[Target; 1]> for A {
    type Awaitee = AwaiterAwaitee<A, Target>;

    #[inline(always)]
    fn into_awaitee(self) -> Self::Awaitee {
        AwaiterAwaitee(self, PhantomData)
    }
}

#[diagnostic::do_not_recommend]
impl<A: IntoAwaiter<Awaiter: Awaiter<Target>>, Target> Awaitable<[Target; 2]> for A {
    type Awaitee = AwaiterAwaitee<A::Awaiter, Target>;

    #[inline(always)]
    fn into_awaitee(self) -> Self::Awaitee {
        AwaiterAwaitee(self.into_awaiter(), PhantomData)
    }
}

pub struct FutureAwaitee<F>(F);

impl<F: Future> Awaitee for FutureAwaitee<F> {
    type Output = F::Output;
    const IS_FUTURE: bool = true;

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<F::Output, Step> {
        // SAFETY: the field is pinned with its struct.
        match unsafe { self.map_unchecked_mut(|this| &mut this.0) }.poll(&mut turn.context()) {
            Poll::Ready(output) => Ok(output),
            Poll::Pending => turn.suspend(Why::Waiting),
        }
    }
}

/// It is `Send` only if the handles that it may transfer to are.
pub struct AwaiterAwaitee<A, Target = crate::Sendable>(pub(super) A, pub(super) PhantomData<Target>);

impl<A, Target> AwaiterAwaitee<A, Target> {
    #[inline(always)]
    fn project_awaiter(self: Pin<&mut Self>) -> Pin<&mut A> {
        // SAFETY: the field is pinned with its struct.
        unsafe { self.map_unchecked_mut(|this| &mut this.0) }
    }
}

impl<A: Awaiter<Target>, Target> Awaitee for AwaiterAwaitee<A, Target> {
    type Output = A::Output;

    #[inline(always)]
    unsafe fn begin_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        // SAFETY: the frame suspends with the step, and next touches the awaiter in `poll_await` (G3).
        Request::of(self.project_awaiter(), turn.frame).map_or(Ok(()), |request| Err(unsafe { request.grant(turn) }))
    }

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, _: &mut Turn<'_>) -> Result<A::Output, Step> {
        Ok(self.project_awaiter().await_resume())
    }
}

impl<T, Threads> Awaitee for Task<'_, T, Threads> {
    type Output = T;

    #[inline(always)]
    fn get_child(&self) -> Option<Callee> {
        Some(self.callee())
    }

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, _: &mut Turn<'_>) -> Result<T, Step> {
        Ok(self.get_mut().take_result())
    }
}
