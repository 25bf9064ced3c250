//! Records the coroutines that one poll reaches, for an executor's backtraces, and prints those that a panic ends.

#[cfg(feature = "std")]
mod backtrace;
#[cfg(feature = "std")]
mod chain;
#[cfg(feature = "std")]
mod record;

use crate::frame::{Dispatch, Owner, Usual, Why};
#[cfg(feature = "std")]
pub(crate) use backtrace::print_awaiting_frames;
#[cfg(feature = "std")]
pub use chain::{Chain, Frame};
use core::task::Waker;
#[cfg(feature = "std")]
pub(crate) use record::{collect, forget, is_recording};

impl<D: Dispatch> Owner<D> {
    /// As [`run`](Self::run), for a future's or a stream's poll, which a backtrace can see.
    #[inline(always)]
    pub fn poll(&mut self, waker: &Waker, usual: Usual) -> Why {
        #[cfg(feature = "std")]
        if is_recording() {
            // SAFETY: the second owner is never dropped, and is used only while `self` is borrowed (F1).
            return record::run_recorded(core::mem::ManuallyDrop::new(unsafe { Owner::new(**self) }), waker);
        }
        self.run_then(waker, usual, |why, _| why)
    }
}
