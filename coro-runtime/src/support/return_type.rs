//! Ties a function's return type to its promise, and to the lifetimes and auto traits of its body.

use super::typed_frame::Started;
use super::{ResumeContext, Type};
use crate::task::TaskPromise;
use crate::typed_owner::TypedOwner;
use crate::{Admits, Coroutine, Handle, Promise, Task};
use core::alloc::Allocator;
use core::marker::PhantomData;

/// For a function that returns the coroutine type `C`.
pub struct ReturnTypeWitness<'a, C, Threads>(PhantomData<Type<(&'a (), C, Threads)>>);

impl<C, Threads> Clone for ReturnTypeWitness<'_, C, Threads> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C, Threads> Copy for ReturnTypeWitness<'_, C, Threads> {}

/// A function of the return type, so that rustc reports a missing [`Coroutine`] once, with that trait's message.
pub trait CoroutineExt<'a, Threads>: Coroutine<'a, Threads> {
    #[inline(always)]
    fn __make_witnesses() -> (ReturnTypeWitness<'a, Self, Threads>, Type<Self::Promise>) {
        (ReturnTypeWitness(PhantomData), Type::new())
    }
}

impl<'a, C: Coroutine<'a, Threads>, Threads> CoroutineExt<'a, Threads> for C {}

impl<'a, C: Coroutine<'a, Threads>, Threads> ReturnTypeWitness<'a, C, Threads> {
    #[inline(always)]
    pub fn make_return_object<F: 'a>(self, frame: Started<C::Promise, F>) -> C
    where
        Threads: Admits<F>,
    {
        // SAFETY: the bounds on `F` hold the body to `'a` and `Threads`, and `check_hooks` the promise.
        C::get_return_object(Handle::new(unsafe { TypedOwner::new(frame.0) }))
    }

    /// Holds the borrow-check copy of an explicit body to the bounds of `make_return_object` (G4).
    pub fn check_body<F>(self, _: impl FnOnce(ResumeContext<C::Promise>) -> F) -> C
    where
        F: Future<Output = <C::Promise as Promise>::Return> + 'a,
        Threads: Admits<F>,
    {
        unreachable!()
    }

    /// Lets the function's return type determine an `impl Trait` in `C` before the body is checked (G4).
    pub fn unreachable_return_object(self) -> C {
        unreachable!()
    }
}

/// Requires that the promise and its first and last awaiters may move between threads if `C` may.
pub trait AnyHooks<P, Threads>: Sized {
    #[inline(always)]
    fn check_hooks<F>(self, _: Type<F>)
    where
        Threads: Admits<F>,
    {
    }
}

impl<'a, C: Coroutine<'a, Threads>, Threads> AnyHooks<C::Promise, Threads> for ReturnTypeWitness<'a, C, Threads> {}

impl<'a, T, Threads> ReturnTypeWitness<'a, Task<'a, T, Threads>, Threads> {
    /// A task's result leaves its promise in the poll that produces it, and so need not be `Send`.
    #[inline(always)]
    pub fn check_hooks<F>(self, _: Type<F>) {}
}

/// For an `async fn` that returns a `T`. Its task's marker is the type of the body's future.
pub struct AsyncReturnTypeWitness<T>(Type<T>);

impl<T> AsyncReturnTypeWitness<T> {
    #[inline(always)]
    pub fn __make_witnesses() -> (Self, Type<TaskPromise<T>>) {
        (Self(Type::new()), Type::new())
    }

    #[inline(always)]
    pub fn make_return_object<F>(self, frame: Started<TaskPromise<T>, F>) -> Task<'static, T, F> {
        // SAFETY: `F` has the lifetimes and auto traits of the body.
        unsafe { Task::new(frame.0) }
    }

    /// Makes the borrow-check copy of an explicit body the task's marker (G4).
    pub fn check_body<F: Future<Output = T>>(
        self,
        _: impl FnOnce(ResumeContext<TaskPromise<T>>) -> F,
    ) -> Task<'static, T, F> {
        unreachable!()
    }

    /// Lets the function's return type determine an `impl Trait` in `T` before the body is checked (G4).
    pub fn unreachable_return_object<F>(self) -> Task<'static, T, F> {
        unreachable!()
    }
}

/// A witness that creates the return object `R` of an explicit body whose promise is a `P`.
pub trait ExplicitReturnType<P, R> {
    /// # Safety
    /// The function must also return `check_body` of the borrow-check copy, which bounds or determines `R` (G1).
    unsafe fn wrap_frame(self, frame: Started<P, ()>) -> R;
}

impl<'a, C: Coroutine<'a, Threads>, Threads> ExplicitReturnType<C::Promise, C> for ReturnTypeWitness<'a, C, Threads> {
    #[inline(always)]
    unsafe fn wrap_frame(self, frame: Started<C::Promise, ()>) -> C {
        // SAFETY: `check_body` holds the body to `'a` and `Threads`, and `check_hooks` the promise.
        C::get_return_object(Handle::new(unsafe { TypedOwner::new(frame.0) }))
    }
}

impl<T, F> ExplicitReturnType<TaskPromise<T>, Task<'static, T, F>> for AsyncReturnTypeWitness<T> {
    #[inline(always)]
    unsafe fn wrap_frame(self, frame: Started<TaskPromise<T>, ()>) -> Task<'static, T, F> {
        self.make_return_object(Started(frame.0, PhantomData))
    }
}

impl<P> Started<P, ()> {
    /// # Safety
    /// As for [`ExplicitReturnType::wrap_frame`].
    #[inline(always)]
    pub unsafe fn into_return_object<R>(self, witness: impl ExplicitReturnType<P, R>) -> R {
        // SAFETY: the caller's condition.
        unsafe { witness.wrap_frame(self) }
    }
}

impl<P: Promise> Type<P> {
    #[inline(always)]
    pub fn get_allocator(self) -> impl Allocator + Send + 'static {
        P::allocator()
    }

    /// The types that a frame holds besides its body.
    #[inline(always)]
    pub fn get_hook_types<'p>(self) -> Type<impl Sized>
    where
        P: 'p,
    {
        fn get_result_type<T, R>(_: impl FnOnce(T) -> R) -> Type<R> {
            Type::new()
        }
        get_result_type(|promise: &'p P| (P::default(), promise.initial_suspend(), promise.final_suspend()))
    }
}
