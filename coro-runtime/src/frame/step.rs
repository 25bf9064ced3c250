//! What a frame gives back when its turn ends.

use super::{FrameRef, Header};
use core::ptr::NonNull;

/// How a turn ended, and the leaf of the chain after it. It is the leaf's address plus the reason,
/// so one comparison tells whether the same leaf has stopped for the same reason.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Step(NonNull<u8>);

/// Each but the first has a bit of its own, so that testing for it takes one instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// The leaf waits for nothing, and goes on when it is next resumed. A yield does this.
    Paused = 0,
    /// The leaf has finished.
    Finished = 1,
    /// The leaf has arranged for the waker to be woken.
    Waiting = 2,
    /// The leaf has just been linked, and has yet to run.
    Linked = 4,
}

/// The bits of a step that hold its reason.
const WHY: usize = align_of::<Header>() - 1;

impl FrameRef {
    /// The step by which this frame suspends. To compare with, it may be of a frame that has been freed.
    #[inline]
    pub fn step(self, why: Why) -> Step {
        let frame = self.cast::<u8>().as_ptr();
        // SAFETY: a frame starts with a header (F2), so it is aligned, and adding a reason cannot wrap to null.
        unsafe {
            core::hint::assert_unchecked(frame.addr() & WHY == 0);
            Step(NonNull::new_unchecked(frame.wrapping_add(why as usize)))
        }
    }
}

impl Step {
    /// No reason has all of these bits.
    pub(super) const TAG: usize = WHY;

    /// Whether this is no step, but the result of [`StackBase::add_tag`](super::StackBase::add_tag).
    #[inline]
    pub(crate) fn is_tagged(self) -> bool {
        self.0.addr().get() & Self::TAG == Self::TAG
    }

    #[inline]
    pub(crate) fn why(self) -> Why {
        match self.0.addr().get() {
            bits if bits & Why::Finished as usize != 0 => Why::Finished,
            bits if bits & Why::Waiting as usize != 0 => Why::Waiting,
            bits if bits & Why::Linked as usize != 0 => Why::Linked,
            _ => Why::Paused,
        }
    }

    #[inline]
    pub(crate) fn leaf(self) -> FrameRef {
        // SAFETY: this undoes `FrameRef::step`.
        unsafe { FrameRef::new(NonNull::new_unchecked(self.0.as_ptr().map_addr(|address| address & !WHY))) }
    }
}
