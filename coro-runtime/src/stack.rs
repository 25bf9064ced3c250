//! Continues a deep recursion on a new stack segment.
//!
//! A recursive function starts with `if stack::is_low() { return stack::grow(|| the same call) }`.

use core::pin::Pin;
pub(crate) use segments::{grow, is_low};

pin_project_lite::pin_project! {
    /// A value that may own a deep recursion of others. Dropping it does not overflow the stack.
    #[derive(Debug)]
    pub(crate) struct Nested<T> {
        #[pin]
        value: Option<T>,
    }

    impl<T> PinnedDrop for Nested<T> {
        #[inline]
        fn drop(this: Pin<&mut Self>) {
            if this.value.is_some() && is_low() {
                grow(|| this.clear());
            }
        }
    }
}

impl<T> Nested<T> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self { value: Some(value) }
    }

    /// The value, unless it has been cleared.
    #[inline]
    pub fn get(self: Pin<&mut Self>) -> Option<Pin<&mut T>> {
        self.project().value.as_pin_mut()
    }

    /// Drops the value in place.
    #[inline]
    pub fn clear(self: Pin<&mut Self>) {
        self.project().value.set(None);
    }
}

#[cfg(feature = "stack-growth")]
mod segments {
    use core::cell::Cell;
    use core::mem::DropGuard;

    const SEGMENT_BYTES: usize = 4 << 20;
    const MAX_RED_ZONE_BYTES: usize = 256 << 10;

    /// The addresses at the end of the current stack, in which no further level of a recursion starts. Caching it
    /// makes the check a comparison, where `stacker::maybe_grow` makes two calls.
    #[derive(Clone, Copy)]
    struct RedZone {
        start: usize,
        length: usize,
    }

    impl RedZone {
        /// Contains every address, so the thread's first check calls `grow`.
        const UNKNOWN: Self = Self { start: 0, length: usize::MAX };

        /// It is at most half of what remains, so shallow calls on a small stack allocate no segment.
        fn measure() -> Self {
            let remaining_bytes = stacker::remaining_stack().unwrap_or(0);
            let start = get_stack_address().saturating_sub(remaining_bytes);
            Self { start, length: MAX_RED_ZONE_BYTES.min(remaining_bytes / 2) }
        }
    }

    std::thread_local! {
        static RED_ZONE: Cell<RedZone> = const { Cell::new(RedZone::UNKNOWN) };
    }

    #[inline(always)]
    fn get_stack_address() -> usize {
        let local = core::mem::MaybeUninit::<u8>::uninit();
        (&raw const local).addr()
    }

    #[inline]
    pub fn is_low() -> bool {
        let RedZone { start, length } = RED_ZONE.get();
        get_stack_address().wrapping_sub(start) < length
    }

    /// Calls `action` where [`is_low`] is `false`.
    #[cold]
    #[inline(never)]
    pub fn grow<R>(action: impl FnOnce() -> R) -> R {
        let measure_and_call = || {
            RED_ZONE.set(RedZone::measure());
            action()
        };
        let red_zone = RED_ZONE.get();
        if red_zone.length == RedZone::UNKNOWN.length {
            return measure_and_call();
        }
        let _restore = DropGuard::new(red_zone, |red_zone| RED_ZONE.set(red_zone));
        stacker::grow(SEGMENT_BYTES, measure_and_call)
    }
}

#[cfg(not(feature = "stack-growth"))]
mod segments {
    #[inline(always)]
    pub fn is_low() -> bool {
        false
    }

    pub fn grow<R>(action: impl FnOnce() -> R) -> R {
        action()
    }
}
