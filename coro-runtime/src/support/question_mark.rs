//! `?`, whose own traits are not stable.

use super::native::OutputAdapter;
use super::{MovableGenerator, ResumeContext, Type};
use crate::async_generator::AsyncGeneratorPromise;
use crate::generator::GeneratorPromise;
use core::ops::ControlFlow::{self, Break, Continue};
use core::task::Poll;

#[diagnostic::on_unimplemented(
    message = "the `?` operator can only be applied to values that implement `Try`",
    label = "the `?` operator cannot be applied to type `{Self}`"
)]
pub trait Try {
    type Output;
    type Residual;
    fn branch(self) -> ControlFlow<Self::Residual, Self::Output>;
}

#[diagnostic::on_unimplemented(
    message = "the `?` operator cannot return this failure from a coroutine that gives `{Self}`",
    label = "cannot be converted to `{Self}`",
    note = "`?` on a `Result` needs a `Result` whose error is `From` this one, and `?` on an `Option` needs an `Option`",
    note = "in a generator, `?` needs items that are such a `Result`"
)]
pub trait FromResidual<R, P> {
    fn from_residual(residual: R, context: ResumeContext<P>) -> Self;
}

impl<T> Try for Option<T> {
    type Output = T;
    type Residual = Option<!>;

    #[inline(always)]
    fn branch(self) -> ControlFlow<Self::Residual, T> {
        self.map_or(Break(None), Continue)
    }
}

impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = Result<!, E>;

    #[inline(always)]
    fn branch(self) -> ControlFlow<Self::Residual, T> {
        self.map_or_else(|error| Break(Err(error)), Continue)
    }
}

impl<B, C> Try for ControlFlow<B, C> {
    type Output = C;
    type Residual = ControlFlow<B, !>;

    #[inline(always)]
    fn branch(self) -> ControlFlow<Self::Residual, C> {
        self.map_break(Break)
    }
}

impl<T, E> Try for Poll<Result<T, E>> {
    type Output = Poll<T>;
    type Residual = Result<!, E>;

    #[inline(always)]
    fn branch(self) -> ControlFlow<Self::Residual, Poll<T>> {
        Try::branch((|| Ok(self?))())
    }
}

impl<T, E> Try for Poll<Option<Result<T, E>>> {
    type Output = Poll<Option<T>>;
    type Residual = Result<!, E>;

    #[inline(always)]
    fn branch(self) -> ControlFlow<Self::Residual, Self::Output> {
        Try::branch((|| Ok(self?))())
    }
}

/// Each implementation is the real `?`, applied to the residual.
macro_rules! from_residual {
    ($([$($generics:tt)*] $residual:ty => $output:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<P, $($generics)*> FromResidual<$residual, P> for $output {
            #[inline(always)]
            fn from_residual(residual: $residual, _: ResumeContext<P>) -> Self {
                match residual? {}
            }
        }
    )*};
}

from_residual! {
    [T] Option<!> => Option<T>;
    [B, C] ControlFlow<B, !> => ControlFlow<B, C>;
    [T, E, F: From<E>] Result<!, E> => Poll<Result<T, F>>;
    [T, E, F: From<E>] Result<!, E> => Poll<Option<Result<T, F>>>;
}

#[diagnostic::do_not_recommend]
impl<P, T, E, F: From<E>> FromResidual<Result<!, E>, P> for Result<T, F> {
    /// Written out, so that a `From` that tracks its caller sees the user's `?`.
    #[inline(always)]
    #[track_caller]
    fn from_residual(Err(error): Result<!, E>, _: ResumeContext<P>) -> Self {
        Err(F::from(error))
    }
}

/// The body's `async` block returns `Result<(), E>`, so that a `?` or `bail!` in a macro compiles.
#[derive(Clone, Copy)]
pub struct ErrorAsLastItem;

impl ErrorAsLastItem {
    #[inline(always)]
    pub fn wrap_return_value<P, E>(self, _: ResumeContext<P>, (): ()) -> Result<(), E> {
        Ok(())
    }
}

/// In a generator of `Result`s, the body returns `()` and leaves the error as its last item.
macro_rules! last_item {
    ($($promise:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T, E, F: From<E>> FromResidual<Result<!, E>, $promise<Result<T, F>>> for () {
            #[inline(always)]
            #[track_caller]
            fn from_residual(Err(error): Result<!, E>, context: ResumeContext<$promise<Result<T, F>>>) {
                context.get_promise().put(Err(F::from(error)));
            }
        }

        impl<T, E> Type<$promise<Result<T, E>>> {
            #[inline(always)]
            pub fn select_output_adapter(self) -> ErrorAsLastItem {
                ErrorAsLastItem
            }
        }

        impl<T, E> OutputAdapter<$promise<Result<T, E>>> for ErrorAsLastItem {
            type Output = Result<(), E>;

            #[inline(always)]
            fn into_return_value(output: Result<(), E>, context: ResumeContext<$promise<Result<T, E>>>) {
                if let Err(error) = output {
                    context.get_promise().put(Err(error));
                }
            }
        }
    )*};
}

last_item!(GeneratorPromise AsyncGeneratorPromise MovableGenerator);
