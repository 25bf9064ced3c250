//! Frame allocators.
//!
//! Any [`Allocator`] that is `Send + 'static` can hold frames. Choose one per function with
//! `#[coro(alloc = ...)]`, or per promise with [`Promise::allocator`](crate::Promise::allocator).
//!
//! ```
//! #[coro_runtime::coro(alloc = std::alloc::System)]
//! async fn one() -> u32 { 1 }
//!
//! assert_eq!(coro_runtime::block_on(one()), 1);
//! ```
//!
//! A frame pins futures, so its memory must not be reused if its owner is forgotten. `Allocator`
//! invalidates a block only when it is deallocated, or when every equivalent allocator has been
//! dropped, mutated or outlived. Each frame therefore owns a `'static` allocator value, never
//! exposes it, and drops it only after deallocating the frame.

mod buffer;
#[cfg(feature = "pool")]
mod pool;

#[cfg(feature = "alloc")]
pub use alloc::alloc::Global;
pub use buffer::FixedBuffer;
use core::alloc::{Allocator, Layout};
use core::any::type_name;
#[cfg(feature = "pool")]
pub use pool::Pool;

#[cfg(all(feature = "alloc", not(feature = "pool")))]
pub(crate) use Global as DefaultAllocator;
#[cfg(feature = "pool")]
pub(crate) use Pool as DefaultAllocator;

/// Without a heap there is no default: a function or its promise must name an allocator.
#[cfg(not(feature = "alloc"))]
pub(crate) struct DefaultAllocator;

// SAFETY: it returns no block.
#[cfg(not(feature = "alloc"))]
unsafe impl Allocator for DefaultAllocator {
    fn allocate(&self, _: Layout) -> Result<core::ptr::NonNull<[u8]>, core::alloc::AllocError> {
        Err(core::alloc::AllocError)
    }

    unsafe fn deallocate(&self, _: core::ptr::NonNull<u8>, _: Layout) {}
}

/// Panics because `allocator` returned no block for the frame of the function `name`.
#[cold]
pub(crate) fn report_allocation_failure<A: Allocator + 'static>(name: &str, layout: Layout, allocator: &A) -> ! {
    #[cfg(not(feature = "alloc"))]
    if <dyn core::any::Any>::is::<DefaultAllocator>(allocator) {
        panic!("without the `alloc` feature, `{name}` needs `#[coro(alloc = ...)]`");
    }
    let size = layout.size();
    match buffer::find_free_and_total_bytes(allocator) {
        Some((free, total)) => panic!("the frame of `{name}` needs {size} bytes, and {free} of {total} are free"),
        None => panic!("the frame of `{name}` needs {size} bytes, which `{}` failed to allocate", type_name::<A>()),
    }
}
