//! The children of a join: a tuple in place, or a list on the heap.

use super::rules::Rule;
use crate::awaitable::Awaitable;
use alloc::{boxed::Box, vec::Vec};
use core::ops::ControlFlow;
use core::pin::Pin;
use core::task::{Context, Poll, ready};

/// What can be joined: a tuple of up to 12 futures, or an `IntoIterator` of them. `R` is the kind
/// of join, and `Shape` is inferred. The [module](super) has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be joined",
    label = "not a tuple or an iterator of futures",
    note = "for `try_when_all` the futures must give a `Result` with one error type, and for `when_any` one type"
)]
pub trait IntoChildren<R, Shape> {
    /// How the join holds them.
    type Children: Children<R>;

    #[doc(hidden)]
    fn into_children(self) -> Self::Children;
}

/// How a join of the kind `R` holds its children. Made by [`IntoChildren`].
pub trait Children<R> {
    /// All the children's results.
    type Results;
    /// What ends the join early.
    type Stop;
    /// `Stop`, in an `Option` if there may be no children.
    type First;

    #[doc(hidden)]
    fn count(&self) -> usize;
    /// `Pending` for a child that has finished before.
    #[doc(hidden)]
    fn poll_child(self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<ControlFlow<Self::Stop>>;
    #[doc(hidden)]
    fn take_results(self: Pin<&mut Self>) -> Self::Results;
    #[doc(hidden)]
    fn first(stop: Option<Self::Stop>) -> Self::First;
}

pin_project_lite::pin_project! {
    #[project = ChildRef]
    #[project_replace = ChildValue]
    pub enum Child<F, K> {
        Running { #[pin] future: F },
        Finished { kept: K },
        Gone,
    }
}

impl<F: Future, K> Child<F, K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll<R>(mut self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<ControlFlow<R::Stop>>
    where
        R: Rule<F::Output, Kept = K>,
    {
        let ChildRef::Running { future } = self.as_mut().project() else { return Poll::Pending };
        let result = ready!(future.poll(context));
        Poll::Ready(R::classify(index, result).map_continue(|kept| self.set(Self::Finished { kept })))
    }

    #[inline]
    fn take(self: Pin<&mut Self>) -> K {
        let ChildValue::Finished { kept } = self.project_replace(Self::Gone) else {
            unreachable!("a child is unfinished")
        };
        kept
    }
}

pub struct List<F, K>(Pin<Box<[Child<F, K>]>>);

impl<F, K> List<F, K> {
    #[inline]
    fn child(&mut self, index: usize) -> Pin<&mut Child<F, K>> {
        // SAFETY: the elements of a pinned slice are pinned.
        unsafe { self.0.as_mut().map_unchecked_mut(|children| &mut children[index]) }
    }
}

/// The `Shape` of an iterator.
pub struct Many<Kind>(Kind);

impl<I: IntoIterator<Item = F>, F: Awaitable<Kind>, Kind, R: Rule<F::Output>> IntoChildren<R, Many<Kind>> for I {
    type Children = List<F::Future, R::Kept>;

    #[inline]
    fn into_children(self) -> Self::Children {
        List(Box::into_pin(
            self.into_iter().map(|child| Child::Running { future: child.into_child_future() }).collect(),
        ))
    }
}

impl<F: Future, K, R: Rule<F::Output, Kept = K>> Children<R> for List<F, K> {
    type Results = Vec<K>;
    type Stop = R::Stop;
    type First = Option<R::Stop>;

    #[inline]
    fn count(&self) -> usize {
        self.0.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll_child(mut self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<ControlFlow<R::Stop>> {
        self.child(index).poll::<R>(index, context)
    }

    #[inline]
    fn take_results(mut self: Pin<&mut Self>) -> Vec<K> {
        (0..self.0.len()).map(|index| self.child(index).take()).collect()
    }

    fn first(stop: Option<R::Stop>) -> Option<R::Stop> {
        stop
    }
}

/// The `Shape` of a tuple, and its children.
pub struct Tuple<T>(T);

/// Pins one field of a pinned [`Tuple`].
macro_rules! child {
    ($tuple:ident, $index:tt) => {
        // SAFETY: `Tuple` has no destructor, is `Unpin` only if its fields are, and moves none of them.
        unsafe { $tuple.as_mut().map_unchecked_mut(|tuple| &mut tuple.0.$index) }
    };
}

/// Implements the traits for each tuple up to the one given, as `(index, future, kept, kind)`.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $next:tt $($rest:tt)*) => {
        tuples!(@one $($done)* $next);
        tuples!([$($done)* $next] $($rest)*);
    };
    (@one $(($index:tt $F:ident $K:ident $Kind:ident))*) => {
        impl<R, S, $($F: Awaitable<$Kind>, $Kind),*> IntoChildren<R, Tuple<(S, $($Kind),*)>> for ($($F,)*)
        where
            $(R: Rule<$F::Output, Stop = S>,)*
        {
            type Children = Tuple<($(Child<$F::Future, <R as Rule<$F::Output>>::Kept>,)*)>;

            #[inline]
            fn into_children(self) -> Self::Children {
                Tuple(($(Child::Running { future: self.$index.into_child_future() },)*))
            }
        }

        impl<R, S, $($F: Future, $K),*> Children<R> for Tuple<($(Child<$F, $K>,)*)>
        where
            $(R: Rule<$F::Output, Kept = $K, Stop = S>,)*
        {
            type Results = ($($K,)*);
            type Stop = S;
            type First = S;

            #[inline]
            fn count(&self) -> usize {
                [$($index),*].len()
            }

            #[inline(always)]
            fn poll_child(mut self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<ControlFlow<S>> {
                match index {
                    $($index => child!(self, $index).poll::<R>(index, context),)*
                    _ => Poll::Pending,
                }
            }

            #[inline]
            fn take_results(mut self: Pin<&mut Self>) -> Self::Results {
                ($(child!(self, $index).take(),)*)
            }

            fn first(stop: Option<S>) -> S {
                stop.expect("a tuple has a child")
            }
        }
    };
}

tuples!([] (0 F0 K0 A0) (1 F1 K1 A1) (2 F2 K2 A2) (3 F3 K3 A3) (4 F4 K4 A4) (5 F5 K5 A5) (6 F6 K6 A6) (7 F7 K7 A7)
    (8 F8 K8 A8) (9 F9 K9 A9) (10 F10 K10 A10) (11 F11 K11 A11));
