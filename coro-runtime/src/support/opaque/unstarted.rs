//! A coroutine that has no frame yet: its parameters, and the closures that create and resume its frame.

use super::frame_type::Location;
use crate::__private::Type;
use crate::__private::typed_frame::Started;
use crate::frame::{Dispatch, Owner, Resumption, Static, Step};
use core::mem::ManuallyDrop;

/// What a [`Storage`](super::storage::Storage) needs of a function. Dropping it drops the parameters.
pub trait Start {
    type Promise;
    type Allocator;
    type Dispatch: Dispatch;
    /// Has at least the size and the alignment of the frame.
    type Memory;

    fn get_dispatch(&self) -> Self::Dispatch;

    /// Creates a frame that has a `Self::Promise`, and that `Self::Dispatch` accepts.
    ///
    /// # Safety
    /// Memory that `location` points to must stay valid until the frame is destroyed (F2). The result
    /// must not outlive `Self`.
    unsafe fn start_frame(self, location: Location<Self::Allocator>) -> Owner<Self::Dispatch>;
}

pub struct Unstarted<A, S, R, M> {
    start: S,
    resume: R,
    _types: Type<(A, M)>,
}

impl<A, S, R, M> Unstarted<A, S, R, M> {
    /// The arguments must maintain G5.
    #[inline(always)]
    pub(super) fn new(start: S, resume: R, _reservation: M) -> Self {
        Self { start, resume, _types: Type::new() }
    }
}

impl<P, F, A, S, R, M> Start for Unstarted<A, S, R, M>
where
    S: FnOnce(Location<A>) -> Started<P, F>,
    R: Copy + FnOnce(Resumption<'_>) -> Step,
{
    type Promise = P;
    type Allocator = A;
    type Dispatch = Static<R>;
    type Memory = M;

    #[inline(always)]
    fn get_dispatch(&self) -> Static<R> {
        Static(self.resume)
    }

    #[inline(always)]
    unsafe fn start_frame(self, location: Location<A>) -> Owner<Static<R>> {
        let owner = ManuallyDrop::new((self.start)(location).0);
        // SAFETY: the ownership moves (F1), and `resume` is for the type that `start` has created (G5).
        unsafe { Owner::with_dispatch(**owner, Static(self.resume)) }
    }
}
