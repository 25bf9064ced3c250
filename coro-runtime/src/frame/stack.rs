//! Bounds the native stack that directly awaited children use.

use super::Step;
use core::mem::MaybeUninit;

/// A child runs as a native call, which is cheaper than the trampoline, until this many bytes are in use.
const MAX_NESTED_BYTES: usize = if cfg!(debug_assertions) { 8 * 1024 } else { 4 * 1024 };

/// The stack address at which the trampoline resumed the leaf, plus `MAX_NESTED_BYTES`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct StackBase(usize);

impl StackBase {
    /// Makes every child go through the trampoline.
    pub const EXHAUSTED: Self = Self(usize::MAX / 2);
    /// As `EXHAUSTED`, and makes the resumed suspension raise its child's panic.
    #[cfg(feature = "std")]
    pub const RAISE_CHILD_PANIC: Self = Self(usize::MAX / 2 + Step::TAG + 1);

    #[inline(always)]
    pub fn get_current() -> Self {
        Self(get_stack_address().wrapping_add(MAX_NESTED_BYTES))
    }

    /// Rounds the address up, so that as a [`Step`] it [is tagged](Step::is_tagged). The constants are unchanged.
    #[inline(always)]
    pub fn add_tag(self) -> Self {
        Self(self.0 | Step::TAG)
    }

    /// Allows for an address on either side of the base, as inlining and AddressSanitizer produce.
    #[inline(always)]
    pub fn is_exhausted(self) -> bool {
        self.0.wrapping_sub(get_stack_address()) > 2 * MAX_NESTED_BYTES
    }
}

#[inline(always)]
fn get_stack_address() -> usize {
    let marker = MaybeUninit::<u8>::uninit();
    (&raw const marker).addr()
}
