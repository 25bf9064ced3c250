//! What the recorder returns.

use crate::frame::FrameRef;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

/// Coroutines that each await the next. It is part of a [`Backtrace`](crate::inspect::Backtrace).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chain {
    /// The outermost comes first.
    pub frames: Vec<Frame>,
    /// The coroutines that the last awaits through a join, a timeout or any other future.
    pub branches: Vec<Chain>,
}

/// One suspended coroutine in a [`Chain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The function's name.
    pub function: &'static str,
    /// The number of the state that it resumes in, as in its expansion.
    pub state: u16,
    /// The file that defines it.
    pub file: &'static str,
    /// The line at which it waits, or 0 after its body has ended.
    pub line: u32,
}

impl Frame {
    /// `None` for a sentinel frame, which belongs to no function.
    pub(crate) fn of(frame: FrameRef) -> Option<Self> {
        let function = frame.vtable.function?;
        let line = frame.get_line().unwrap_or(0);
        Some(Self { function: function.name, state: frame.state.get(), file: function.file, line })
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}, state {}, at {}:{}", self.function, self.state, self.file, self.line)
    }
}

/// The frames of a chain, from its leaf to its root (F3).
pub(super) fn iterate_frames(root: FrameRef) -> impl Iterator<Item = FrameRef> {
    core::iter::successors(Some(root.link.get()), move |frame| (*frame != root).then(|| frame.link.get()))
}
