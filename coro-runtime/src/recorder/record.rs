//! The record of the poll in progress.

use super::chain::iterate_frames;
use super::{Chain, Frame};
use crate::Id;
use crate::frame::{FrameRef, Owner, Why};
use alloc::{collections::BTreeMap, vec::Vec};
use core::cell::{Cell, RefCell};
use core::task::Waker;

/// The chains that one task or coroutine has polled and left suspended, in order.
#[derive(Default)]
struct Polled {
    chains: Vec<Option<Chain>>,
    positions: BTreeMap<Id, usize>,
}

std::thread_local! {
    static RECORDING: Cell<bool> = const { Cell::new(false) };
    /// Empty except inside `collect`, so it needs no destructor.
    static POLLED: core::mem::ManuallyDrop<RefCell<Option<Polled>>> = const { core::mem::ManuallyDrop::new(RefCell::new(None)) };
}

#[inline]
pub fn is_recording() -> bool {
    RECORDING.get()
}

fn swap(polled: Option<Polled>) -> Option<Polled> {
    RECORDING.set(polled.is_some());
    POLLED.with(|current| current.replace(polled))
}

fn with_polled(action: impl FnOnce(&mut Polled)) {
    POLLED.with(|current| current.borrow_mut().as_mut().map(action));
}

/// Returns the chains that `poll` leaves suspended.
pub fn collect(poll: impl FnOnce()) -> Vec<Chain> {
    let outer = swap(Some(Polled::default()));
    let _restore = core::mem::DropGuard::new(outer, |outer| drop(swap(outer)));
    poll();
    swap(None).map(|polled| polled.chains.into_iter().flatten().collect()).unwrap_or_default()
}

/// Runs a root, and records where it then waits.
#[cold]
pub fn run_recorded(mut root: core::mem::ManuallyDrop<Owner>, waker: &Waker) -> Why {
    let root = &mut *root;
    forget(**root);
    let mut why = None;
    let branches = collect(|| why = Some(root.run(waker)));
    if !root.finished() {
        with_polled(|polled| {
            polled.positions.insert(Id::of(**root), polled.chains.len());
            polled.chains.push(Some(Chain { frames: collect_frames(**root), branches }));
        });
    }
    why.expect("`collect` polls")
}

/// Takes a root out of the record, as it is dropped or polled again.
#[inline]
pub fn forget(root: FrameRef) {
    #[cold]
    fn remove(root: Id) {
        with_polled(|polled| polled.positions.remove(&root).into_iter().for_each(|at| polled.chains[at] = None));
    }
    if is_recording() {
        remove(Id::of(root));
    }
}

/// The frames of a suspended chain, from its root to its leaf (F3).
fn collect_frames(root: FrameRef) -> Vec<Frame> {
    let mut frames: Vec<_> = iterate_frames(root).filter_map(Frame::of).collect();
    frames.reverse();
    frames
}
