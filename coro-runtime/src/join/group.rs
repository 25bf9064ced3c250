//! Wakers for up to 16 children, which record who was woken and then wake the parent.
//!
//! **J1.** A group is freed with its last count. Its owner has one, and so has each child's waker
//! that is not borrowed. Such a waker is the group's address plus the child's number.
//!
//! The tests compile this file against loom, which is why it takes `sync` from its parent.

use super::sync::Mutex;
use super::sync::atomic::{AtomicPtr, AtomicU16, AtomicU32, Ordering};
use crate::allocator::DefaultAllocator;
use crate::stack;
use core::alloc::{Allocator, Layout};
use core::mem::ManuallyDrop;
use core::ops::Deref;
use core::ptr::{self, NonNull};
use core::task::{RawWaker, RawWakerVTable, Waker};
use std::{boxed::Box, sync::PoisonError};

pub const WIDTH: usize = 16;

#[repr(align(16))]
struct Shared {
    counts: AtomicU32,
    /// A bit for each child that has been woken. Every access writes it, which orders them all.
    woken: AtomicU16,
    parent: Waker,
    /// Null, or a leaked box with the waker that has replaced `parent`.
    new_parent: AtomicPtr<Mutex<Waker>>,
}

/// Owns one count of a group (J1).
pub struct Group(NonNull<Shared>);

// SAFETY: it is a counted pointer to a `Shared`, which is `Send` and `Sync`.
unsafe impl Send for Group {}
// SAFETY: as above.
unsafe impl Sync for Group {}

impl Group {
    #[inline]
    pub fn new(parent: Waker) -> Self {
        let layout = Layout::new::<Shared>();
        let block = DefaultAllocator.allocate(layout).unwrap_or_else(|_| std::alloc::handle_alloc_error(layout)).cast();
        let new_parent = AtomicPtr::new(ptr::null_mut());
        // SAFETY: the block is new, and fits.
        unsafe { block.write(Shared { counts: AtomicU32::new(1), woken: AtomicU16::new(0), parent, new_parent }) };
        Self(block)
    }

    #[inline]
    fn shared(&self) -> &Shared {
        // SAFETY: this count keeps the group (J1).
        unsafe { self.0.as_ref() }
    }

    /// The waker of the child with the number `child`.
    #[inline(always)]
    pub fn borrow_waker(&self, child: usize) -> impl Deref<Target = Waker> {
        let address = self.0.as_ptr().wrapping_byte_add(child % WIDTH);
        // SAFETY: the waker has no count, but the result only lends it, and borrows this count (J1).
        ManuallyDrop::new(unsafe { Waker::new(address.cast(), &VTABLE) })
    }

    /// Takes the bits of the children that have been woken. The next wake reaches the parent.
    #[inline]
    pub fn take_woken(&self) -> u16 {
        self.shared().woken.swap(0, Ordering::AcqRel)
    }

    /// Makes `parent` the waker for wakes after the next [`take_woken`](Self::take_woken).
    #[inline]
    pub fn set_parent(&mut self, parent: &Waker) {
        let shared = self.shared();
        if !(shared.new_parent.load(Ordering::Relaxed).is_null() && shared.parent.will_wake(parent)) {
            self.replace_parent(parent.clone());
        }
    }

    #[cold]
    fn replace_parent(&mut self, mut parent: Waker) {
        let shared = self.shared();
        match shared.new_parent() {
            Some(old) => core::mem::swap(&mut *old.lock().unwrap_or_else(PoisonError::into_inner), &mut parent),
            None => shared.new_parent.store(Box::into_raw(Box::new(Mutex::new(parent))), Ordering::Release),
        }
    }

    /// # Safety
    /// `address` must be a child's waker, and the result may be dropped only in its place (J1).
    #[inline]
    unsafe fn of(address: *const ()) -> ManuallyDrop<Self> {
        // SAFETY: the group's address is the waker's, less the child's number (J1).
        ManuallyDrop::new(Self(unsafe { NonNull::new_unchecked(address.map_addr(|a| a & !(WIDTH - 1)) as *mut _) }))
    }
}

impl Shared {
    #[inline]
    fn wake_parent(&self) {
        // The parent may be a child of another join, to any depth.
        if stack::is_low() {
            return stack::grow(|| self.wake_parent());
        }
        match self.new_parent() {
            None => self.parent.wake_by_ref(),
            Some(parent) => {
                let parent = parent.lock().unwrap_or_else(PoisonError::into_inner).clone();
                parent.wake();
            }
        }
    }

    #[inline]
    fn new_parent(&self) -> Option<&Mutex<Waker>> {
        // SAFETY: the box is set once, and is freed with the group.
        unsafe { self.new_parent.load(Ordering::Acquire).as_ref() }
    }
}

impl Drop for Shared {
    #[inline]
    fn drop(&mut self) {
        if let Some(new_parent) = NonNull::new(self.new_parent.load(Ordering::Acquire)) {
            // SAFETY: `replace_parent` leaked the box, and nothing else is left to use it.
            drop(unsafe { Box::from_raw(new_parent.as_ptr()) });
        }
    }
}

impl Drop for Group {
    #[inline]
    fn drop(&mut self) {
        let counts = &self.shared().counts;
        // Nobody can add to a count of one but its owner.
        if counts.load(Ordering::Acquire) == 1 || counts.fetch_sub(1, Ordering::AcqRel) == 1 {
            // SAFETY: that was the last count (J1), and `new` allocated the block.
            unsafe {
                let _shared = self.0.read();
                DefaultAllocator.deallocate(self.0.cast(), Layout::new::<Shared>());
            }
        }
    }
}

static VTABLE: RawWakerVTable = RawWakerVTable::new(clone, wake, wake_by_ref, release);

/// # Safety
/// `address` must be the data of a live child's waker (J1).
unsafe fn clone(address: *const ()) -> RawWaker {
    // SAFETY: the waker keeps its count (J1).
    if unsafe { Group::of(address) }.shared().counts.fetch_add(1, Ordering::Relaxed) > u32::MAX / 2 {
        std::process::abort();
    }
    RawWaker::new(address, &VTABLE)
}

/// # Safety
/// `address` must be the data of a child's waker, whose count the caller gives up (J1).
unsafe fn wake(address: *const ()) {
    // SAFETY: the waker gives up its count, after its last use (J1).
    unsafe {
        let _group = ManuallyDrop::into_inner(Group::of(address));
        wake_by_ref(address);
    }
}

/// # Safety
/// `address` must be the data of a live child's waker (J1).
unsafe fn wake_by_ref(address: *const ()) {
    // SAFETY: the waker keeps its count (J1).
    let group = unsafe { Group::of(address) };
    if group.shared().woken.fetch_or(1 << (address.addr() % WIDTH), Ordering::AcqRel) == 0 {
        group.shared().wake_parent();
    }
}

/// # Safety
/// `address` must be the data of a child's waker, whose count the caller gives up (J1).
unsafe fn release(address: *const ()) {
    // Freeing the group releases its parent's waker, to any depth.
    if stack::is_low() {
        // SAFETY: the caller's condition.
        return stack::grow(|| unsafe { release(address) });
    }
    // SAFETY: the waker gives up its count (J1).
    drop(ManuallyDrop::into_inner(unsafe { Group::of(address) }));
}
