//! The part of a frame that is the same for every coroutine.

use super::{StackBase, Step};
use core::cell::Cell;
use core::ops::Deref;
use core::ptr::NonNull;
use core::task::Waker;

/// What `#[coro]` records about a function.
#[derive(Debug)]
pub struct Function {
    /// The function's name.
    pub name: &'static str,
    /// The file that defines it.
    pub file: &'static str,
    /// For each state, the source line that it resumes at.
    pub lines: &'static [u32],
}

/// The state numbers that are not a function's own.
pub(crate) struct State;

impl State {
    pub const START: u16 = 0;
    /// The body has ended, by return, panic or cancellation.
    pub const FINISHED: u16 = u16::MAX;
    /// The body has ended, and its final awaiter has transferred control.
    pub const FINISHING: u16 = u16::MAX - 1;
    /// The body has started, and has yet to suspend.
    pub const RUNNING: u16 = u16::MAX - 2;
    /// Never stored: makes a body drop its live locals.
    pub const DROP_LOCALS: u16 = u16::MAX - 3;
    /// Never stored: makes a body that has not started drop its parameters.
    pub const DROP_PARAMETERS: u16 = u16::MAX - 4;
}

/// The operations that depend on a frame's type. Each needs the rights of the frame's owner (F1).
pub struct VTable {
    /// Runs the frame to its next suspension. Takes the fields of a [`Turn`](super::Turn).
    pub resume: unsafe fn(FrameRef, &Waker, StackBase) -> Step,
    /// Drops the live locals and marks the frame finished. If one panics, the rest are still dropped.
    pub cancel: unsafe fn(FrameRef),
    /// Cancels a frame that is in no chain, drops its promise and frees it.
    pub destroy: unsafe fn(FrameRef),
    /// Gives a panic to the promise of a finished frame, then makes its final suspension.
    #[cfg(feature = "std")]
    pub panicked: unsafe fn(FrameRef, alloc::boxed::Box<dyn core::any::Any + Send>) -> Step,
    /// Whether a frame in the given state must be resumed to unwind, and not cancelled, when its child panics.
    #[cfg(feature = "std")]
    pub is_in_async_block: fn(u16) -> bool,
    /// Whether the promise is closed (F8).
    pub closed: bool,
    /// `None` for a stand-in that only waits for a `Resumer`.
    pub function: Option<&'static Function>,
}

/// Its alignment leaves room for a [`Step`]'s reason in its address.
#[repr(C, align(8))]
pub struct Header {
    pub vtable: &'static VTable,
    /// The leaf for a root, and the parent for any other frame (F3).
    pub link: Cell<FrameRef>,
    /// The first 32 drop flags, in what would otherwise be padding.
    pub flags: Cell<u32>,
    pub state: Cell<u16>,
    /// An awaiter transferred control here, and gets it back when this frame pauses.
    pub transferred: Cell<bool>,
    /// The final suspension did not suspend, so the owner frees the frame when it next can.
    pub expired: Cell<bool>,
}

impl Header {
    /// The header of a new root at `this`.
    #[inline]
    pub fn new(this: FrameRef, vtable: &'static VTable) -> Self {
        Self {
            vtable,
            link: Cell::new(this),
            flags: Cell::new(0),
            state: Cell::new(State::START),
            transferred: Cell::new(false),
            expired: Cell::new(false),
        }
    }

    /// Asked by the frame's owner: whether it is linked into a chain that was forgotten (F7).
    #[inline]
    pub fn stranded(&self) -> bool {
        self.transferred.get() && !self.finished()
    }

    #[inline]
    pub fn finished(&self) -> bool {
        self.state.get() == State::FINISHED
    }

    /// The source line at which the body resumes, unless it has ended.
    pub fn get_line(&self) -> Option<u32> {
        self.vtable.function?.lines.get(usize::from(self.state.get())).copied()
    }

    /// Adds the function's name to a `Debug` form, with its state and location unless the body has ended.
    pub fn add_debug_fields(&self, fields: &mut core::fmt::DebugStruct<'_, '_>) {
        let Some(Function { name, file, .. }) = self.vtable.function else { return };
        fields.field("function", name);
        if let Some(line) = self.get_line() {
            fields.field("state", &self.state.get()).field("location", &format_args!("{file}:{line}"));
        }
    }
}

/// Points to a frame without owning it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FrameRef(NonNull<Header>);

/// The start of every frame whose promise is a `P` (F2).
#[repr(C)]
struct Prefix<P>(Header, P);

impl FrameRef {
    /// # Safety
    /// `frame` must be laid out as F2 says, and stay allocated while the result is in use.
    #[inline]
    pub unsafe fn new<F>(frame: NonNull<F>) -> Self {
        Self(frame.cast())
    }

    #[inline]
    pub fn cast<F>(self) -> NonNull<F> {
        self.0.cast()
    }

    /// # Safety
    /// The frame's promise must be a `P`, and must outlive `'p`.
    #[inline]
    pub unsafe fn promise<'p, P>(self) -> &'p P {
        // SAFETY: F2 gives the offset, and F6 makes a shared reference valid.
        unsafe { &(*self.cast::<Prefix<P>>().as_ptr()).1 }
    }
}

impl Deref for FrameRef {
    type Target = Header;

    #[inline]
    fn deref(&self) -> &Header {
        // SAFETY: `new` requires a live frame, which starts with a header (F2).
        unsafe { self.0.as_ref() }
    }
}
