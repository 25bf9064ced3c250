//! The `#[coro]` attribute. Use it through `coro-runtime`, which documents it.
//!
//! `expand` drives the passes. A body gets explicit states if `parse`, `resolve`, `lower` and
//! `classify` all accept it, and otherwise rustc's native lowering. `emit` prints either.

#[macro_use]
mod tokens;

mod classify;
mod emit;
mod expand;
mod lower;
mod parse;
mod resolve;
mod snapshot;

use proc_macro::TokenStream;

/// Turns a function into a coroutine.
///
/// An `async fn` then returns a `Task`. Any other function must return a type that implements
/// `Coroutine`, such as `Task` or `Generator`, or else `impl Iterator`, `impl Stream` or `impl Future`. The body means what it means in an `async fn`, and may
/// also use `co_await!`, `co_yield!`, `co_yield_from!`, `co_return!` and, in a `Script`, `co_context!`.
///
/// On a trait and on its impls, it makes each `async fn` return a `SendTask`, so that it can be called
/// through `dyn`. On an inherent impl, it goes on each `async fn`.
///
/// | Option | Meaning |
/// |---|---|
/// | `alloc = ALLOCATOR` | Where frames come from: a `static`, a parameter, or any expression that is an `Allocator` |
/// | `lowering = "explicit"` | A body that cannot get explicit states is a compile error, which names the construct |
/// | `lowering = "native"` | rustc lowers the body, as it does an `async` block |
/// | `crate = "path"` | The path of `coro_runtime`, if it is renamed or re-exported |
/// | `?Send` | On a trait and its impls: return a `Task`, which need not be `Send` |
///
/// ```
/// use coro_runtime::{Generator, block_on, coro};
///
/// #[coro]
/// fn up_to(limit: u64) -> Generator<'static, u64> {
///     for n in 1..=limit {
///         co_yield!(n);
///     }
/// }
///
/// #[coro]
/// fn square_each(numbers: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
///     for number in numbers {
///         co_yield!(number * number);
///     }
/// }
///
/// #[coro]
/// async fn factorial(n: u64) -> u64 {
///     if n == 0 { 1 } else { n * factorial(n - 1).await }
/// }
///
/// assert_eq!(up_to(5).product::<u64>(), block_on(factorial(5)));
/// assert!(square_each(up_to(3)).eq([1, 4, 9]));
/// ```
#[proc_macro_attribute]
pub fn coro(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::expand_attribute(options.into(), item.into()).into()
}

/// The body of a `#[coro]` function, once its edition is known.
#[doc(hidden)]
#[proc_macro]
pub fn expand_body(request: TokenStream) -> TokenStream {
    expand::expand_body(request.into()).into()
}

/// The body of a `generator!`, a `stream!` or a `try_stream!`.
#[doc(hidden)]
#[proc_macro]
pub fn expand_block(request: TokenStream) -> TokenStream {
    expand::expand_block(request.into()).into()
}
