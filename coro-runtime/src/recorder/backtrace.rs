//! Prints the coroutines that await a panicking one. They are not on the stack, so std's backtrace lacks them.

use super::Frame;
use super::chain::iterate_frames;
use crate::frame::FrameRef;

/// The most frames that are printed unless `RUST_BACKTRACE` is `full`.
const MAX_SHORT_FRAMES: usize = 100;

/// Prints the frames above the leaf of `root`, if `RUST_BACKTRACE` asks for a backtrace. Never unwinds.
#[cold]
pub fn print_awaiting_frames(root: FrameRef) {
    if root.link.get() == root {
        return;
    }
    let max_frames = match std::env::var_os("RUST_BACKTRACE") {
        Some(style) if style == "full" => usize::MAX,
        Some(style) if style != "0" => MAX_SHORT_FRAMES,
        _ => return,
    };
    let text = core::fmt::from_fn(|f| {
        let mut frames = iterate_frames(root).skip(1).filter_map(Frame::of);
        writeln!(f, "awaiting coroutines, innermost first:")?;
        frames
            .by_ref()
            .take(max_frames)
            .enumerate()
            .try_for_each(|(index, frame)| writeln!(f, "{index:4}: {frame}"))?;
        match frames.count() {
            0 => Ok(()),
            count => writeln!(f, "note: {count} more are omitted; run with `RUST_BACKTRACE=full` to see them"),
        }
    });
    // Unlike a write to `stderr()`, this is captured in a test. It panics if the write fails.
    crate::unwind::discard_panic(|| std::eprint!("{text}"));
}
