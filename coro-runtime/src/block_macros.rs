//! Coroutines as expressions.

/// An iterator whose body yields its items.
///
/// The body captures variables as an `async move` block does, and may borrow its own locals across a yield. It takes
/// `yield` and the `co_` forms. The result is a fused `Iterator`, as of a `#[coro]` function that returns `impl Iterator`.
///
/// If the items are `Result`s, `?` ends the body and makes the error the last item.
///
/// ```
/// use coro_runtime::generator;
///
/// let text = String::from("to be or not");
/// let lengths = generator! {
///     for word in text.split(' ') {
///         yield word.len();
///     }
/// };
/// assert!(lengths.eq([2, 2, 2, 3]));
/// ```
#[macro_export]
macro_rules! generator {
    ($($body:tt)*) => { $crate::__private::expand_block! { generator $crate { $($body)* } } };
}

/// A stream whose body awaits, and yields its items.
///
/// As [`generator!`], and the body also takes `.await` and `for await`. The result is a fused `Stream` that holds its
/// frame by value, so it allocates nothing, and must be pinned before it is polled.
///
/// ```
/// use coro_runtime::{block_on, stream, yield_now};
/// use futures_util::StreamExt;
///
/// let numbers = stream! {
///     for number in 1..=3 {
///         yield_now().await;
///         yield number;
///     }
/// };
/// let squares = stream! {
///     for await number in numbers {
///         yield number * number;
///     }
/// };
/// assert_eq!(block_on(squares.collect::<Vec<u32>>()), [1, 4, 9]);
/// ```
#[macro_export]
macro_rules! stream {
    ($($body:tt)*) => { $crate::__private::expand_block! { stream $crate { $($body)* } } };
}

/// A [`stream!`] of `Result`s, in which `yield value` yields `Ok(value)`.
///
/// `?` converts its error with `From`, ends the body, and makes the error the last item. `co_yield_from!` takes a
/// source of `Result`s, and yields them unchanged.
///
/// ```
/// use coro_runtime::{block_on, try_stream};
/// use futures_util::{Stream, StreamExt};
/// use std::num::ParseIntError;
///
/// fn parse_words(text: &str) -> impl Stream<Item = Result<u32, ParseIntError>> {
///     try_stream! {
///         for word in text.split(' ') {
///             yield word.parse()?;
///         }
///     }
/// }
///
/// let items: Vec<_> = block_on(parse_words("1 two 3").collect());
/// assert!(matches!(items[..], [Ok(1), Err(_)]));
/// ```
#[macro_export]
macro_rules! try_stream {
    ($($body:tt)*) => { $crate::__private::expand_block! { try_stream $crate { $($body)* } } };
}
