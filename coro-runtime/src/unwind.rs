//! Stops panics that have no caller to go to. The panic hook has already reported them.

use core::panic::AssertUnwindSafe;
use std::panic::catch_unwind;

/// Runs `action`, and discards its panic. Never unwinds.
#[inline]
pub(crate) fn discard_panic(action: impl FnOnce()) {
    if let Err(payload) = catch_unwind(AssertUnwindSafe(action)) {
        // The payload's own destructor may panic too.
        let _ = catch_unwind(AssertUnwindSafe(|| drop(payload))).map_err(core::mem::forget);
    }
}
