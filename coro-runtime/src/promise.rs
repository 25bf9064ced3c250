//! The hooks that steer a coroutine.

use crate::allocator::DefaultAllocator;
use crate::{Awaiter, Handle, Local, SuspendAlways};
use core::alloc::Allocator;

/// A type that a `#[coro]` function can return. It names the function's promise.
///
/// `'a` bounds what the coroutine borrows, and `Threads` says whether it is `Send`.
///
/// ```
/// use coro_runtime::{Awaiter, Coroutine, Handle, Promise, SuspendNever, coro};
/// use std::cell::Cell;
///
/// /// Runs at once, and keeps its result.
/// struct Eager<'a>(Handle<'a, Answer>);
///
/// #[derive(Default)]
/// struct Answer(Cell<u32>);
///
/// impl<'a> Coroutine<'a> for Eager<'a> {
///     type Promise = Answer;
///     fn get_return_object(handle: Handle<'a, Answer>) -> Self { Eager(handle) }
/// }
///
/// impl Promise for Answer {
///     type Return = u32;
///     fn initial_suspend(&self) -> impl Awaiter { SuspendNever }
///     fn return_value(&self, value: u32) { self.0.set(value) }
/// }
///
/// #[coro]
/// fn double(n: u32) -> Eager<'static> { n * 2 }
///
/// assert_eq!(double(21).0.promise().unwrap().0.get(), 42);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` names no promise, so a `#[coro]` function cannot return it",
    label = "not a coroutine type",
    note = "write `async fn`, or return `Task`, `Generator` or another type that implements `Coroutine`"
)]
pub trait Coroutine<'a, Threads = Local>: Sized {
    /// The promise, which lives in the frame.
    type Promise: Promise + 'a;

    /// Wraps the handle for the caller. It runs last: an eager body has already started.
    fn get_return_object(handle: Handle<'a, Self::Promise, Threads>) -> Self;
}

/// The hooks at the start and the end of a coroutine. See [`Coroutine`] for an example.
///
/// Each frame holds one promise, made by `Default`. Add [`YieldValue`] to allow `co_yield!`, and
/// [`AwaitAsIs`] or [`AwaitTransform`] to allow `.await`.
pub trait Promise: Default {
    /// The type of the body. `()` gives C++'s `return_void`.
    type Return;

    /// Forbids transfers.
    #[doc(hidden)]
    const CLOSED: bool = false;

    /// Awaited before the body. By default it suspends, so the start is lazy. Give
    /// [`SuspendNever`](crate::SuspendNever) for an eager one.
    #[inline]
    fn initial_suspend(&self) -> impl Awaiter {
        SuspendAlways
    }

    /// Takes the body's value, after its locals have been dropped.
    fn return_value(&self, value: Self::Return);

    /// Takes a panic of the body, after its locals have been dropped. By default the panic goes on
    /// to whoever resumed the coroutine.
    #[cfg(feature = "std")]
    fn unhandled_exception(&self, panic: alloc::boxed::Box<dyn core::any::Any + Send>) {
        std::panic::resume_unwind(panic)
    }

    /// Awaited after the body. If it suspends, as it does by default, the promise can be read until
    /// the handle is dropped. If not, the frame is freed at once.
    #[inline]
    fn final_suspend(&self) -> impl Awaiter {
        SuspendAlways
    }

    /// Where frames come from, unless the function says `#[coro(alloc = ...)]`.
    #[inline]
    fn allocator() -> impl Allocator + Send + 'static {
        DefaultAllocator
    }
}

/// Allows `co_yield!` of a `T`.
///
/// ```
/// use coro_runtime::{Awaiter, SuspendAlways, YieldValue};
/// use std::cell::Cell;
///
/// struct Latest(Cell<u32>);
///
/// impl YieldValue<u32> for Latest {
///     type Output = ();
///     fn yield_value(&self, value: u32) -> impl Awaiter<Output = ()> {
///         self.0.set(value);
///         SuspendAlways
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "this coroutine cannot yield that: its promise has no `yield_value` for it",
    label = "cannot be yielded here",
    note = "return a `Generator`, or implement `YieldValue` for the promise"
)]
pub trait YieldValue<T> {
    /// What `co_yield!` evaluates to.
    type Output;

    /// Takes the value, and gives what the coroutine then awaits.
    fn yield_value(&self, value: T) -> impl Awaiter<Output = Self::Output>;
}

/// Allows `.await` of an `A`, and says what is awaited in its place.
///
/// ```
/// use coro_runtime::AwaitTransform;
/// use std::future::{Ready, ready};
///
/// struct Lookup([&'static str; 2]);
///
/// /// Makes `1.await` give the second name.
/// impl AwaitTransform<usize> for Lookup {
///     type Awaitable = Ready<&'static str>;
///     fn await_transform(&self, index: usize) -> Self::Awaitable { ready(self.0[index]) }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "this coroutine cannot await that: its promise has no `await_transform` for it",
    label = "cannot be awaited here",
    note = "return a `Task` or an `AsyncGenerator`, or implement `AwaitAsIs` or `AwaitTransform` for the promise"
)]
pub trait AwaitTransform<A> {
    /// A future, an [`Awaiter`], or something that converts into either.
    type Awaitable;

    /// Takes the operand of an `.await`.
    fn await_transform(&self, value: A) -> Self::Awaitable;
}

/// Allows `.await` of anything awaitable, with no transformation.
///
/// ```
/// struct MyPromise;
/// impl coro_runtime::AwaitAsIs for MyPromise {}
/// ```
pub trait AwaitAsIs {}

#[diagnostic::do_not_recommend]
impl<P: AwaitAsIs, A> AwaitTransform<A> for P {
    type Awaitable = A;

    #[inline(always)]
    fn await_transform(&self, value: A) -> A {
        value
    }
}
