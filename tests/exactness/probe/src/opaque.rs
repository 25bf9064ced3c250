//! What an `async fn` needs once it is rewritten to return `impl Iterator` or `impl Stream`.
//!
//! The coroutine yields `None` where the original suspends, and then `Some` of its result.

pub use futures_core::Stream;
use std::mem::ManuallyDrop;
use std::pin::Pin;
use std::task::{Context, Poll};

/// Lets an `impl Trait` capture the lifetimes of `T` before edition 2024.
pub trait Captures<T: ?Sized> {}

impl<T: ?Sized, U> Captures<T> for U {}

/// The future of an iterator, which it moves to a new address before each item.
pub fn await_iterator<T>(items: impl Iterator<Item = Option<T>>) -> impl Future<Output = T> {
    let mut items = Some(Box::new(items));
    std::future::poll_fn(move |context| {
        poll_result(context, |_| {
            items = items.take().map(|items| Box::new(*items));
            Poll::Ready(items.as_mut().and_then(|items| items.next()))
        })
    })
}

/// The future of a stream.
pub fn await_stream<T>(items: impl Stream<Item = Option<T>>) -> impl Future<Output = T> {
    let mut items = Box::pin(items);
    std::future::poll_fn(move |context| poll_result(context, |context| Pin::as_mut(&mut items).poll_next(context)))
}

fn poll_result<T>(
    context: &mut Context<'_>,
    mut poll_next: impl FnMut(&mut Context<'_>) -> Poll<Option<Option<T>>>,
) -> Poll<T> {
    let Some(result) = std::task::ready!(poll_next(context)).expect("the last item is the result") else {
        context.waker().wake_by_ref();
        return Poll::Pending;
    };
    // The parameters are dropped now. If a destructor panics, an `async fn` leaks its result.
    let result = ManuallyDrop::new(result);
    assert!(matches!(poll_next(context), Poll::Ready(None)), "an item follows the result");
    Poll::Ready(ManuallyDrop::into_inner(result))
}

/// The result of a body whose `?` has failed with `R`.
pub trait FromResidual<R> {
    /// As the unstable trait's.
    fn from_residual(residual: R) -> Self;
}

impl<T> FromResidual<Option<!>> for Option<T> {
    fn from_residual(_: Option<!>) -> Self {
        None
    }
}

impl<T, E, F: From<E>> FromResidual<Result<!, E>> for Result<T, F> {
    #[track_caller]
    fn from_residual(Err(error): Result<!, E>) -> Self {
        Err(F::from(error))
    }
}
