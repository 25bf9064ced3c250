//! Where an opaque coroutine keeps its frame.

use super::frame_type::Location;
use super::unstarted::Start;
use crate::frame::{Dispatch, FrameRef, Owner};
use core::alloc::Layout;
use core::cell::UnsafeCell;
use core::marker::PhantomPinned;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::pin::Pin;
use core::ptr::NonNull;

/// Holds a function's parameters, and from the first resumption on owns its frame (F1).
///
/// # Safety
/// The frame's promise must be a `Self::Promise`.
pub unsafe trait Storage {
    type Promise;
    type Dispatch: Dispatch;

    /// Creates the frame if there is none.
    ///
    /// # Safety
    /// The result must not be dropped, or be used after the borrow of `self` has ended.
    unsafe fn borrow_owner(self: Pin<&mut Self>) -> ManuallyDrop<Owner<Self::Dispatch>>;

    /// `None` before the first resumption.
    fn get_frame(&self) -> Option<FrameRef>;
}

#[cfg(feature = "std")]
#[inline(always)]
fn forget_recorded_frame(storage: &impl Storage) {
    if let Some(frame) = storage.get_frame() {
        crate::recorder::forget(frame);
    }
}

const START_PANICKED: &str = "a coroutine was resumed after the creation of its frame had panicked";

/// The frame is in a block of an allocator, so this may move.
pub struct Pooled<U: Start> {
    owner: Option<Owner<U::Dispatch>>,
    unstarted: Option<(U, U::Allocator)>,
}

impl<U: Start> Unpin for Pooled<U> {}

impl<U: Start> Pooled<U> {
    #[inline(always)]
    pub(super) fn new(unstarted: U, allocator: U::Allocator) -> Self {
        Self { owner: None, unstarted: Some((unstarted, allocator)) }
    }

    #[cold]
    #[inline(never)]
    fn start_frame(&mut self) -> &Owner<U::Dispatch> {
        let (unstarted, allocator) = self.unstarted.take().expect(START_PANICKED);
        // SAFETY: the owner is stored in a type that has `U` as a parameter.
        self.owner.insert(unsafe { unstarted.start_frame(Location::Allocator(allocator)) })
    }

    /// Takes the parameters, unless the frame has been created.
    #[inline(always)]
    pub(super) fn take_unstarted(&mut self) -> Option<U> {
        self.unstarted.take().map(|(unstarted, _)| unstarted)
    }
}

// SAFETY: `Start::start_frame` creates the frame.
unsafe impl<U: Start> Storage for Pooled<U> {
    type Promise = U::Promise;
    type Dispatch = U::Dispatch;

    #[inline(always)]
    unsafe fn borrow_owner(self: Pin<&mut Self>) -> ManuallyDrop<Owner<U::Dispatch>> {
        let this = self.get_mut();
        let owner = if let Some(owner) = &this.owner { owner } else { this.start_frame() };
        // SAFETY: the caller uses the copy in place of the original (F1).
        ManuallyDrop::new(unsafe { core::ptr::read(owner) })
    }

    #[inline(always)]
    fn get_frame(&self) -> Option<FrameRef> {
        self.owner.as_deref().copied()
    }
}

#[cfg(feature = "std")]
impl<U: Start> Drop for Pooled<U> {
    #[inline(always)]
    fn drop(&mut self) {
        forget_recorded_frame(self);
    }
}

/// The frame is part of this value, which is pinned before the frame is created (F2).
pub struct Inline<U: Start> {
    contents: UnsafeCell<Contents<U>>,
    phase: Phase,
    dispatch: U::Dispatch,
    _pinned: PhantomPinned,
}

#[repr(C)]
union Contents<U: Start> {
    unstarted: ManuallyDrop<U>,
    _frame: ManuallyDrop<MaybeUninit<U::Memory>>,
}

/// Which field of [`Contents`] holds a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Started,
    Unstarted,
    Empty,
}

impl<U: Start> Inline<U> {
    #[inline(always)]
    pub(super) fn new(unstarted: U) -> Self {
        let dispatch = unstarted.get_dispatch();
        let contents = UnsafeCell::new(Contents { unstarted: ManuallyDrop::new(unstarted) });
        Self { contents, phase: Phase::Unstarted, dispatch, _pinned: PhantomPinned }
    }

    #[inline(always)]
    fn get_memory(&self) -> NonNull<u8> {
        NonNull::from(&self.contents).cast()
    }

    /// # Safety
    /// `self` must be pinned.
    #[cold]
    #[inline(never)]
    unsafe fn start_frame(&mut self) {
        assert!(core::mem::replace(&mut self.phase, Phase::Empty) == Phase::Unstarted, "{START_PANICKED}");
        let location = Location::InPlace(self.get_memory(), Layout::new::<U::Memory>());
        // SAFETY: the parameters are not pinned, and leave the memory before the frame is written to it (F2).
        core::mem::forget(unsafe { self.get_memory().cast::<U>().read().start_frame(location) });
        self.phase = Phase::Started;
    }

    /// # Safety
    /// The phase must be `Started`, and the result must be the only owner in use (F1).
    #[inline(always)]
    unsafe fn make_owner(&self) -> Owner<U::Dispatch> {
        // SAFETY: the caller's conditions.
        unsafe { Owner::with_dispatch(FrameRef::new(self.get_memory()), self.dispatch) }
    }
}

// SAFETY: `Start::start_frame` creates the frame.
unsafe impl<U: Start> Storage for Inline<U> {
    type Promise = U::Promise;
    type Dispatch = U::Dispatch;

    #[inline(always)]
    unsafe fn borrow_owner(self: Pin<&mut Self>) -> ManuallyDrop<Owner<U::Dispatch>> {
        // SAFETY: the pin keeps the frame in place until `drop` destroys it (F2).
        unsafe {
            let this = self.get_unchecked_mut();
            if this.phase != Phase::Started {
                this.start_frame();
            }
            ManuallyDrop::new(this.make_owner())
        }
    }

    #[inline(always)]
    fn get_frame(&self) -> Option<FrameRef> {
        // SAFETY: in this phase the memory holds a frame.
        (self.phase == Phase::Started).then(|| unsafe { FrameRef::new(self.get_memory()) })
    }
}

impl<U: Start> Drop for Inline<U> {
    #[inline]
    fn drop(&mut self) {
        #[cfg(feature = "std")]
        forget_recorded_frame(self);
        // SAFETY: the phase says what the memory holds. Nothing else links this frame, so it is a root (F3).
        unsafe {
            match self.phase {
                Phase::Started => drop(self.make_owner()),
                Phase::Unstarted => self.get_memory().cast::<U>().drop_in_place(),
                Phase::Empty => {}
            }
        }
    }
}
