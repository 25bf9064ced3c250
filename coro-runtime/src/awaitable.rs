//! Converts anything that a coroutine can await into a future, for the joins and `timeout`.

use crate::{Awaiter, IntoAwaiter, Task, coro};

/// What a join or a [`timeout`](crate::timeout) takes: an `IntoFuture`, an [`Awaiter`] or an [`IntoAwaiter`]. `Kind` is
/// inferred.
///
/// An awaiter runs in a task of its own, which is the coroutine that its [`Caller`](crate::Caller) names.
///
/// ```
/// use coro_runtime::{SuspendAlways, block_on, when_all};
///
/// assert_eq!(block_on(when_all((SuspendAlways, async { 1 }))), ((), 1));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be awaited",
    label = "not a future or an awaiter",
    note = "this takes a type that implements `IntoFuture`, `Awaiter` or `IntoAwaiter`"
)]
pub trait Awaitable<Kind> {
    /// What awaiting it returns.
    type Output;
    /// The future that awaits it.
    type Future: Future<Output = Self::Output>;

    #[doc(hidden)]
    fn into_child_future(self) -> Self::Future;
}

pub struct FutureKind;
pub struct AwaiterKind<Target>(Target);
pub struct IntoAwaiterKind<Target>(Target);

#[diagnostic::do_not_recommend]
impl<F: IntoFuture> Awaitable<FutureKind> for F {
    type Output = F::Output;
    type Future = F::IntoFuture;

    #[inline(always)]
    fn into_child_future(self) -> F::IntoFuture {
        self.into_future()
    }
}

#[diagnostic::do_not_recommend]
impl<A: Awaiter<Target>, Target> Awaitable<AwaiterKind<Target>> for A {
    type Output = A::Output;
    type Future = Task<'static, A::Output, (A, Target)>;

    fn into_child_future(self) -> Self::Future {
        #[coro(crate = "crate")]
        fn run_awaiter<'a, A: Awaiter<Target> + 'a, Target: 'a>(awaiter: A) -> Task<'a, A::Output> {
            awaiter.await
        }
        // SAFETY: the chain holds only the awaiter and the frames that it transfers to (F3), so `(A, Target)` has its
        // lifetimes and its auto traits.
        unsafe { run_awaiter::<A, Target>(self).into_marker() }
    }
}

#[diagnostic::do_not_recommend]
impl<A: IntoAwaiter<Awaiter: Awaiter<Target>>, Target> Awaitable<IntoAwaiterKind<Target>> for A {
    type Output = <A::Awaiter as Awaiter<Target>>::Output;
    type Future = <A::Awaiter as Awaitable<AwaiterKind<Target>>>::Future;

    fn into_child_future(self) -> Self::Future {
        Awaitable::<AwaiterKind<Target>>::into_child_future(self.into_awaiter())
    }
}
