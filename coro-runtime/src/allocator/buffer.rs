//! Frames from a buffer of a fixed size.

use core::alloc::{AllocError, Allocator, Layout};
use core::any::Any;
use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicPtr, Ordering};
use linked_list_allocator::Heap;
use spin::mutex::{SpinMutex, SpinMutexGuard};

/// `N` bytes for frames, with no use of the heap. Put it in a `static`.
///
/// Frames may be freed in any order and on any thread. A call whose frame does not fit panics,
/// naming the function and the sizes. It takes a spin lock, so an interrupt handler must not share
/// a buffer with the code that it interrupts.
///
/// ```
/// use coro_runtime::{Generator, allocator::FixedBuffer, coro};
///
/// static FRAMES: FixedBuffer<1024> = FixedBuffer::new();
///
/// #[coro(alloc = FRAMES)]
/// fn digits() -> Generator<'static, u8> { co_yield_from!(0..10) }
///
/// assert_eq!(digits().count(), 10);
/// ```
pub struct FixedBuffer<const N: usize> {
    heap: SpinMutex<Heap>,
    registration: Registration,
    bytes: UnsafeCell<[MaybeUninit<u8>; N]>,
}

// SAFETY: `bytes` is handed out only by `heap`, under its lock, in blocks that do not overlap.
unsafe impl<const N: usize> Sync for FixedBuffer<N> {}

impl<const N: usize> FixedBuffer<N> {
    /// An empty buffer. `N` must be at least 32.
    pub const fn new() -> Self {
        const { assert!(N >= 32, "a FixedBuffer needs at least 32 bytes") };
        Self {
            heap: SpinMutex::new(Heap::empty()),
            registration: Registration {
                next: AtomicPtr::new(ptr::null_mut()),
                get_free_and_total_bytes: |allocator| Some((allocator.downcast_ref::<&Self>()?.get_free_bytes(), N)),
            },
            bytes: UnsafeCell::new([MaybeUninit::uninit(); N]),
        }
    }

    /// The number of bytes that are not allocated. They may not be contiguous.
    ///
    /// ```
    /// static FRAMES: coro_runtime::allocator::FixedBuffer<1024> = coro_runtime::allocator::FixedBuffer::new();
    ///
    /// let before = FRAMES.get_free_bytes();
    /// let _boxed = Box::new_in([0_u8; 64], &FRAMES);
    /// assert_eq!(FRAMES.get_free_bytes(), before - 64);
    /// ```
    pub fn get_free_bytes(&'static self) -> usize {
        self.lock_heap().free()
    }

    fn lock_heap(&'static self) -> SpinMutexGuard<'static, Heap> {
        let mut heap = self.heap.lock();
        if heap.size() == 0 {
            // SAFETY: this happens once, and the bytes are `'static` and used for nothing else.
            unsafe { heap.init(self.bytes.get().cast(), N) }
            self.registration.register();
        }
        heap
    }
}

impl<const N: usize> Default for FixedBuffer<N> {
    fn default() -> Self {
        Self::new()
    }
}

// SAFETY: the blocks are the heap's, and the buffer is borrowed for `'static`, so it cannot move.
unsafe impl<const N: usize> Allocator for &'static FixedBuffer<N> {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let block = self.lock_heap().allocate_first_fit(layout).map_err(|()| AllocError)?;
        Ok(NonNull::slice_from_raw_parts(block, layout.size()))
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: `allocate` returned the block with exactly the requested size, so this is its layout.
        unsafe { self.lock_heap().deallocate(block, layout) }
    }
}

/// A node in the list of buffers in use. `AllocError` holds no sizes and `Any` cannot match every
/// `N`, so a failed allocation asks each node whether the allocator has its buffer's type.
struct Registration {
    next: AtomicPtr<Registration>,
    get_free_and_total_bytes: fn(&dyn Any) -> Option<(usize, usize)>,
}

static REGISTRATIONS: AtomicPtr<Registration> = AtomicPtr::new(ptr::null_mut());

impl Registration {
    fn register(&'static self) {
        REGISTRATIONS.update(Ordering::AcqRel, Ordering::Acquire, |head| {
            self.next.store(head, Ordering::Relaxed);
            ptr::from_ref(self).cast_mut()
        });
    }
}

/// Returns the free and total bytes of `allocator`, if it is a reference to a [`FixedBuffer`].
pub(super) fn find_free_and_total_bytes(allocator: &dyn Any) -> Option<(usize, usize)> {
    // SAFETY: every pointer in the list is null, or was made from a `&'static Registration`.
    let load_node = |link: &AtomicPtr<Registration>| unsafe { link.load(Ordering::Acquire).as_ref() };
    core::iter::successors(load_node(&REGISTRATIONS), |node| load_node(&node.next))
        .find_map(|node| (node.get_free_and_total_bytes)(allocator))
}
