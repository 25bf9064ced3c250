//! Prints how large a future and a frame are.

use std::alloc::{AllocError, Allocator, Global, Layout};
use std::ptr::NonNull;

/// Prints the size of the future that `make` returns. It replaces [`drive`](crate::drive).
pub fn print_future_size<F>(mut make: impl FnMut() -> F) {
    println!("future {}", size_of_val(&make()));
}

/// Prints the size of each frame that it allocates.
pub struct TracingAllocator;

// SAFETY: the blocks are `Global`'s.
unsafe impl Allocator for TracingAllocator {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        println!("frame {}", layout.size());
        Global.allocate(layout)
    }

    unsafe fn deallocate(&self, frame: NonNull<u8>, layout: Layout) {
        // SAFETY: `allocate` got the block from `Global`.
        unsafe { Global.deallocate(frame, layout) }
    }
}
