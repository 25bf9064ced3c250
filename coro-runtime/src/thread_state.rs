//! Access to thread-locals that have no destructor.

use core::mem::ManuallyDrop;
use std::thread::LocalKey;

/// As `LocalKey::with`, but `action` runs outside that call, so the optimiser inlines the address computation
/// whatever the size of `action`. The value is never dropped, so this also works in another thread-local's destructor.
#[inline(always)]
pub(crate) fn with_state<T, R>(key: &'static LocalKey<ManuallyDrop<T>>, action: impl FnOnce(&T) -> R) -> R {
    // SAFETY: a thread-local is only ever shared, its storage is not freed while its thread is in this call, and the
    // reference does not leave this call.
    action(unsafe { &*key.with(|state| core::ptr::from_ref(state).cast::<T>()) })
}
