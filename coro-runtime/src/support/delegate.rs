//! The awaitees of `co_yield_from!`.

use super::awaitee::{Awaitee, AwaiterAwaitee, Suspension};
use super::hooks::YieldOperand;
use super::{ResumeContext, Type};
use crate::async_generator::AsyncGeneratorPromise;
use crate::frame::{Callee, Step, Turn, Why};
use crate::generator::GeneratorPromise;
use crate::two_way::TwoWayPromise;
use crate::{AsyncGenerator, Awaiter, Generator, TwoWay, YieldValue};
use core::pin::Pin;
use core::task::Poll;
use futures_core::Stream;

impl<P> ResumeContext<P> {
    /// `co_yield_from!`
    #[inline(always)]
    pub fn prepare_yield_from<I>(self, source: I) -> YieldFromOperand<P, I> {
        YieldFromOperand(self, source)
    }
}

/// The operand of a `co_yield_from!`. A generator in a generator finds the inherent `select_source`, and all
/// else finds [`AnySource`]'s.
pub struct YieldFromOperand<P, I>(pub(super) ResumeContext<P>, pub(super) I);

impl<'a, T, Threads> YieldFromOperand<GeneratorPromise<T>, Generator<'a, T, Threads>> {
    #[inline(always)]
    pub fn select_source(self) -> Suspension<Generator<'a, T, Threads>> {
        Suspension(self.1)
    }
}

impl<T, Threads> Awaitee for Generator<'_, T, Threads> {
    type Output = ();

    #[inline(always)]
    fn get_child(&self) -> Option<Callee> {
        Some(self.callee())
    }

    /// A child that ended at a `?` has left its error, which the parent yields for it.
    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        let Some(error) = self.promise().take() else { return Ok(()) };
        // SAFETY: `YieldFromOperand` has matched the two promises.
        unsafe { turn.frame.promise::<GeneratorPromise<T>>() }.put(error);
        turn.suspend(Why::Paused)
    }
}

/// Its result can be named, so that a bad operand is reported once and `apply_yield_hook` adds no error.
pub trait AnySource<P, I> {
    fn select_source<Kind>(self) -> I::Items
    where
        I: Source<P, Kind>;
}

impl<P, I> AnySource<P, I> for YieldFromOperand<P, I> {
    #[inline(always)]
    fn select_source<Kind>(self) -> I::Items
    where
        I: Source<P, Kind>,
    {
        self.1.into_items(self.0)
    }
}

/// Items to yield one by one. `Kind` is as for `Awaitable`.
#[diagnostic::on_unimplemented(
    message = "this coroutine cannot yield from `{Self}`",
    label = "not a source of items that it can yield",
    note = "`co_yield_from!` takes an `IntoIterator` of the coroutine's items, and in an `AsyncGenerator` also a `Stream`"
)]
pub trait Source<P, Kind> {
    type Items;
    fn into_items(self, context: ResumeContext<P>) -> Self::Items;
}

#[diagnostic::do_not_recommend]
impl<P: YieldValue<I::Item>, I: IntoIterator> Source<P, ()> for I {
    type Items = IteratorSource<P, I::IntoIter>;

    #[inline(always)]
    fn into_items(self, context: ResumeContext<P>) -> Self::Items {
        IteratorSource(context, self.into_iter())
    }
}

pub struct IteratorSource<P, I>(ResumeContext<P>, I);

impl<P: YieldValue<I::Item>, I: Iterator> IteratorSource<P, I> {
    /// As [`YieldOperand::apply_yield_hook`], for each item.
    #[inline(always)]
    pub fn apply_yield_hook<'p, H, A>(self, hook: H) -> Suspension<YieldSequence<'p, P, I, H, A>>
    where
        H: Copy + FnOnce(&'p P, I::Item) -> A,
    {
        Suspension(YieldSequence { current: None, source: self, hook, _promise: Type::new() })
    }
}

/// Passes each item of an iterator to `hook`, and awaits the resulting `A`.
pub struct YieldSequence<'p, P, I, H, A> {
    current: Option<AwaiterAwaitee<A>>,
    source: IteratorSource<P, I>,
    hook: H,
    _promise: Type<&'p P>,
}

impl<'p, P, I: Iterator, H: Copy + FnOnce(&'p P, I::Item) -> A, A: Awaiter> Awaitee for YieldSequence<'p, P, I, H, A> {
    type Output = ();

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        // SAFETY: `current` is dropped in place, and its steps are passed on (G3).
        unsafe {
            let this = self.get_unchecked_mut();
            loop {
                if let Some(current) = &mut this.current {
                    Pin::new_unchecked(current).poll_await(turn)?;
                    this.current = None;
                }
                let IteratorSource(context, items) = &mut this.source;
                let Some(item) = items.next() else { return Ok(()) };
                let Suspension(next) = YieldOperand(*context, item).apply_yield_hook(this.hook);
                Pin::new_unchecked(this.current.insert(next)).begin_await(turn)?;
            }
        }
    }
}

/// A coroutine `C` that is linked as the child of one whose promise is a `P`.
pub struct LinkedDelegate<P, C>(pub(super) ResumeContext<P>, pub(super) C);

impl<P, C> Unpin for LinkedDelegate<P, C> {}

impl<'a, T, Threads> YieldFromOperand<AsyncGeneratorPromise<T>, AsyncGenerator<'a, T, Threads>> {
    #[inline(always)]
    pub fn select_source(self) -> Suspension<LinkedDelegate<AsyncGeneratorPromise<T>, AsyncGenerator<'a, T, Threads>>> {
        Suspension(LinkedDelegate(self.0, self.1))
    }
}

impl<T, Threads> Awaitee for LinkedDelegate<AsyncGeneratorPromise<T>, AsyncGenerator<'_, T, Threads>> {
    type Output = ();

    #[inline(always)]
    unsafe fn begin_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        let LinkedDelegate(context, child) = self.get_mut();
        // SAFETY: the child stays in a slot of the frame of `context` until it is dropped (G3).
        unsafe { child.call(context.get_promise(), turn) }
    }

    /// A child that ended at a `?` has left its error, which the consumer must take first.
    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        if self.0.get_promise().holds_item() { turn.suspend(Why::Paused) } else { Ok(()) }
    }
}

/// The promises of a two-way coroutine and of its delegate may differ in their results.
type TwoWayPair<'a, Y, A, Outer, R, Threads> = LinkedDelegate<TwoWayPromise<Y, A, Outer>, TwoWay<'a, Y, A, R, Threads>>;

impl<'a, Y, A, Outer, R, Threads> YieldFromOperand<TwoWayPromise<Y, A, Outer>, TwoWay<'a, Y, A, R, Threads>> {
    #[inline(always)]
    pub fn select_source(self) -> Suspension<TwoWayPair<'a, Y, A, Outer, R, Threads>> {
        Suspension(LinkedDelegate(self.0, self.1))
    }
}

impl<Y, A, Outer, R, Threads> Awaitee for TwoWayPair<'_, Y, A, Outer, R, Threads> {
    type Output = R;

    #[inline(always)]
    unsafe fn begin_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        let LinkedDelegate(context, child) = self.get_mut();
        // SAFETY: the child stays in a slot of the frame of `context` until it is dropped (G3).
        unsafe { child.call(context.get_promise(), turn) }
    }

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, _: &mut Turn<'_>) -> Result<R, Step> {
        Ok(self.get_mut().1.take_result())
    }
}

#[diagnostic::do_not_recommend]
impl<S: Stream<Item = T>, T> Source<AsyncGeneratorPromise<T>, [(); 1]> for S {
    type Items = Suspension<StreamSource<S, T>>;

    #[inline(always)]
    fn into_items(self, context: ResumeContext<AsyncGeneratorPromise<T>>) -> Self::Items {
        Suspension(StreamSource(context, self))
    }
}

/// Yields each item of a stream.
pub struct StreamSource<S, T>(ResumeContext<AsyncGeneratorPromise<T>>, S);

impl<S: Stream<Item = T>, T> Awaitee for StreamSource<S, T> {
    type Output = ();

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        let context = self.0;
        // SAFETY: the field is pinned with its struct.
        match unsafe { self.map_unchecked_mut(|this| &mut this.1) }.poll_next(&mut turn.context()) {
            Poll::Ready(Some(item)) => {
                context.get_promise().put(item);
                turn.suspend(Why::Paused)
            }
            Poll::Ready(None) => Ok(()),
            Poll::Pending => turn.suspend(Why::Waiting),
        }
    }
}
