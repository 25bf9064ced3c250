//! One word that holds a value of any type.

use crate::allocator::DefaultAllocator;
use core::alloc::{Allocator, Layout};
use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::ptr::NonNull;

/// Holds a value in place if it fits, as a [`Task`](crate::Task) does, and otherwise in a block
/// from the frames' allocator. It knows neither the type nor whether it is full.
pub struct Payload(UnsafeCell<MaybeUninit<NonNull<u8>>>);

impl Payload {
    pub const fn empty() -> Self {
        Self(UnsafeCell::new(MaybeUninit::uninit()))
    }

    const fn fits<T>() -> bool {
        size_of::<T>() <= size_of::<Self>() && align_of::<T>() <= align_of::<Self>()
    }

    /// # Safety
    /// It must be empty.
    #[inline]
    pub unsafe fn put<T>(&self, value: T) {
        if const { !Self::fits::<T>() } {
            let layout = Layout::new::<T>();
            let block = DefaultAllocator.allocate(layout).unwrap_or_else(|_| alloc::alloc::handle_alloc_error(layout));
            // SAFETY: nothing points into an empty payload.
            unsafe { self.0.get().write(MaybeUninit::new(block.cast())) };
        }
        // SAFETY: there is now room for a `T`.
        unsafe { self.get::<T>().write(value) }
    }

    /// # Safety
    /// It must hold a `T`.
    #[inline(always)]
    pub unsafe fn get<T>(&self) -> *mut T {
        if const { Self::fits::<T>() } {
            return self.0.get().cast();
        }
        // SAFETY: `put` wrote the block's address.
        unsafe { self.0.get().read().assume_init().as_ptr().cast() }
    }

    /// # Safety
    /// It must hold a `T`, and is then empty.
    #[inline]
    pub unsafe fn take<T>(&self) -> T {
        // SAFETY: the value moves out, and its room is freed.
        unsafe {
            let value = self.get::<T>().read();
            self.free::<T>();
            value
        }
    }

    /// Drops the value where it is, as a pinned one needs.
    ///
    /// # Safety
    /// It must hold a `T`, and is then empty, even after a panic.
    #[inline]
    pub unsafe fn clear<T>(&self) {
        // SAFETY: the value has been dropped by then.
        let _free = core::mem::DropGuard::new((), |()| unsafe { self.free::<T>() });
        // SAFETY: it holds a `T`.
        unsafe { self.get::<T>().drop_in_place() }
    }

    /// # Safety
    /// It must have held a `T`, which is now gone.
    #[inline(always)]
    unsafe fn free<T>(&self) {
        if const { !Self::fits::<T>() } {
            // SAFETY: `put` allocated the block, with this layout.
            unsafe { DefaultAllocator.deallocate(NonNull::new_unchecked(self.get::<T>()).cast(), Layout::new::<T>()) }
        }
    }
}
