//! Creates the return value of an opaque coroutine.

use super::coroutine::{OpaqueCoroutine, OpaquePromise};
use super::frame_type::{FrameType, Location};
use super::storage::{Inline, Pooled, Storage};
use super::unstarted::{Start, Unstarted};
use crate::__private::placement::NoAllocator;
use crate::__private::typed_frame::Started;
use crate::__private::{ResumeContext, Type};
use crate::frame::{Resumption, Step};
use crate::{Coroutine, Promise};

/// For a function whose opaque return type has the promise of the named type `C`.
pub struct OpaqueReturnTypeWitness<C>(Type<C>);

impl<'a, C: Coroutine<'a>> OpaqueReturnTypeWitness<C> {
    #[inline(always)]
    pub fn __make_witnesses() -> (OpaqueReturnType<C::Promise>, Type<C::Promise>) {
        (OpaqueReturnType(Type::new()), Type::new())
    }
}

pub struct OpaqueReturnType<P>(Type<P>);

impl<P: Promise> OpaqueReturnType<P> {
    /// Makes the borrow-check copy of an explicit body the coroutine's marker (G4).
    pub fn check_body<S: Storage, F: Future<Output = P::Return>>(
        self,
        _: impl FnOnce(ResumeContext<P>) -> F,
    ) -> OpaqueCoroutine<P, S, F> {
        unreachable!()
    }

    /// Unifies the hidden type, and any `impl Trait` in `P`, with the function's return type before the body is checked (G4).
    pub fn unreachable_return_object<S: Storage, F>(self) -> OpaqueCoroutine<P, S, F> {
        unreachable!()
    }
}

impl<P: OpaquePromise> ResumeContext<P> {
    /// Returns `item`, and unifies its type with that of the promise's items.
    #[inline(always)]
    pub fn constrain_item(self, item: P::Item) -> P::Item {
        item
    }
}

impl<P, A, B> FrameType<P, A, B> {
    /// The arguments must maintain G5. `start` returns the body's future as `F` if it is native, and `()` otherwise.
    #[inline(always)]
    pub fn defer_start<F, S, R, M>(&self, start: S, resume: R, reservation: M) -> Deferred<P, Unstarted<A, S, R, M>, F>
    where
        S: FnOnce(Location<A>) -> Started<P, F>,
        R: Copy + FnOnce(Resumption<'_>) -> Step,
    {
        Deferred(Unstarted::new(start, resume, reservation), Type::new())
    }
}

/// An [`OpaqueCoroutine`] that has no storage yet.
pub struct Deferred<P, U, F>(U, Type<(P, F)>);

impl<P, U> Deferred<P, U, ()> {
    /// The function must also return `check_body` of the borrow-check copy, which determines `F` (G1).
    #[inline(always)]
    pub fn infer_marker<F>(self) -> Deferred<P, U, F> {
        Deferred(self.0, Type::new())
    }
}

impl<P, U: Start, F> Deferred<P, U, F> {
    #[inline(always)]
    pub fn store_inline(self) -> OpaqueCoroutine<P, Inline<U>, F>
    where
        U: Start<Allocator = NoAllocator>,
    {
        OpaqueCoroutine::new(Inline::new(self.0))
    }

    #[inline(always)]
    pub fn store_pooled(self, allocator: U::Allocator) -> OpaqueCoroutine<P, Pooled<U>, F> {
        OpaqueCoroutine::new(Pooled::new(self.0, allocator))
    }
}
