//! The values through which a body reaches its frame.

use crate::Promise;
use crate::frame::{FrameRef, Header, StackBase, Turn};
use core::marker::PhantomData;
use core::task::Waker;

/// A zero-sized witness of the type `T`, and invariant in it.
pub struct Type<T>(PhantomData<fn(T) -> T>);

impl<T> Type<T> {
    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    pub(super) fn of(_: &T) -> Self {
        Self::new()
    }

    /// Returns `value`, and unifies its type with `T`.
    #[inline(always)]
    pub fn constrain(self, value: T) -> T {
        value
    }

    pub fn unreachable_value(self) -> T {
        unreachable!()
    }
}

/// The frame of a body whose promise is a `P`. Generated code names it `context`.
pub struct ResumeContext<P> {
    pub(super) frame: FrameRef,
    _promise: Type<P>,
}

// SAFETY: a context is stored only in its own frame, and moves between threads with it (G3).
unsafe impl<P> Send for ResumeContext<P> {}
// SAFETY: as above.
unsafe impl<P> Sync for ResumeContext<P> {}
impl<P> core::panic::UnwindSafe for ResumeContext<P> {}
impl<P> core::panic::RefUnwindSafe for ResumeContext<P> {}

/// The start of every `typed_frame::Frame`.
#[repr(C)]
struct Prefix<P> {
    header: Header,
    promise: P,
    extra_words: [u64; 0],
}

impl<P> ResumeContext<P> {
    /// # Safety
    /// `frame` must be a `typed_frame::Frame` whose promise is a `P`, and must outlive every use of the result.
    #[inline(always)]
    pub(super) unsafe fn new(frame: FrameRef) -> Self {
        Self { frame, _promise: Type::new() }
    }

    #[inline(always)]
    pub(super) fn get_promise<'p>(self) -> &'p P {
        // SAFETY: the promise is a `P`, and outlives every local (G3).
        unsafe { self.frame.promise() }
    }

    /// A poll that runs no child and wakes nothing, for hooks and destructors.
    #[inline(always)]
    pub(super) fn make_idle_poll(self) -> ActivePoll<P> {
        ActivePoll { context: self, waker: Waker::noop(), stack_base: StackBase::EXHAUSTED }
    }

    /// The address of [`FrameInfo::ExtraWords`](super::FrameInfo::ExtraWords), which may be empty.
    #[inline(always)]
    pub(super) fn get_extra_words(self) -> *mut u64 {
        // SAFETY: the frame starts with a `Prefix<P>` (F2).
        unsafe { (&raw mut (*self.frame.cast::<Prefix<P>>().as_ptr()).extra_words).cast() }
    }
}

impl<P: Promise> ResumeContext<P> {
    /// The type that the body returns.
    #[inline(always)]
    pub fn get_output_type(self) -> Type<P::Return> {
        Type::new()
    }

    pub fn unreachable_output(self) -> P::Return {
        unreachable!()
    }
}

/// One resumption of a frame whose promise is a `P`. Generated code names it `poll`.
pub struct ActivePoll<P> {
    pub(super) context: ResumeContext<P>,
    pub(super) waker: *const Waker,
    pub(super) stack_base: StackBase,
}

impl<P> ActivePoll<P> {
    /// # Safety
    /// The poll must still be in progress (G3).
    #[inline(always)]
    pub(super) unsafe fn get_turn<'t>(self) -> Turn<'t> {
        // SAFETY: the waker outlives the poll.
        Turn { frame: self.context.frame, waker: unsafe { &*self.waker }, stack_base: self.stack_base }
    }
}

/// Derives `Copy` without a bound on the type parameter.
macro_rules! implement_copy {
    ($($name:ident)*) => {$(
        impl<T> Clone for $name<T> {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}
    )*};
}

implement_copy!(Type ResumeContext ActivePoll);
