//! Chooses the child that a `when_any` polls first.
//!
//! A fixed order would let a child that is always ready starve the later ones in a loop.

use crate::random::Random;
use core::cell::Cell;

/// How many `when_any` calls poll in index order, before their order becomes pseudo-random.
const ORDERED_CALL_COUNT: u64 = 32;

std::thread_local! {
    static CALL_COUNT: Cell<u64> = const { Cell::new(0) };
}

/// Restarts this thread's sequence of rotations, so that a run does not depend on earlier runs.
pub(crate) fn reset_poll_order() {
    CALL_COUNT.set(0);
}

/// The rotation of the next `when_any`. Zero is index order.
#[inline]
pub(super) fn next_rotation() -> u32 {
    let call_count = CALL_COUNT.replace(CALL_COUNT.get() + 1);
    if call_count < ORDERED_CALL_COUNT { 0 } else { Random(call_count).next_u64() as u32 }
}
