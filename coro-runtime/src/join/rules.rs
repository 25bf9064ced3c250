//! What tells the three joins apart.

use super::Children;
use core::ops::ControlFlow::{self, Break, Continue};

/// What a join does with a child's result, of type `T`.
pub trait Rule<T> {
    /// What it keeps until the other children have finished.
    type Kept;
    /// What ends the join at once.
    type Stop;

    fn classify(index: usize, result: T) -> ControlFlow<Self::Stop, Self::Kept>;
}

/// What a join of the children `C` returns.
pub trait Combine<C: Children<Self>>: Sized {
    type Output;

    /// Whether the first child to finish wins.
    const IS_RACE: bool = false;

    fn combine(outcome: ControlFlow<C::Stop, C::Results>) -> Self::Output;
}

pub struct All;
pub struct TryAll;
pub struct Any;

impl<T> Rule<T> for All {
    type Kept = T;
    type Stop = !;

    #[inline]
    fn classify(_: usize, result: T) -> ControlFlow<!, T> {
        Continue(result)
    }
}

impl<C: Children<Self, Stop = !>> Combine<C> for All {
    type Output = C::Results;

    #[inline]
    fn combine(Continue(results): ControlFlow<!, C::Results>) -> C::Results {
        results
    }
}

impl<T, E> Rule<Result<T, E>> for TryAll {
    type Kept = T;
    type Stop = E;

    #[inline]
    fn classify(_: usize, result: Result<T, E>) -> ControlFlow<E, T> {
        result.map_or_else(Break, Continue)
    }
}

impl<C: Children<Self>> Combine<C> for TryAll {
    type Output = Result<C::Results, C::Stop>;

    #[inline]
    fn combine(outcome: ControlFlow<C::Stop, C::Results>) -> Self::Output {
        match outcome {
            Continue(results) => Ok(results),
            Break(error) => Err(error),
        }
    }
}

impl<T> Rule<T> for Any {
    type Kept = ();
    type Stop = (usize, T);

    #[inline]
    fn classify(index: usize, result: T) -> ControlFlow<(usize, T)> {
        Break((index, result))
    }
}

impl<C: Children<Self>> Combine<C> for Any {
    type Output = C::First;

    const IS_RACE: bool = true;

    #[inline]
    fn combine(outcome: ControlFlow<C::Stop, C::Results>) -> C::First {
        C::first(outcome.break_value())
    }
}
