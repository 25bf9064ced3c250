//! Where the memory of a new frame comes from, and how it is returned.

use crate::allocator::report_allocation_failure;
use core::alloc::{Allocator, Layout};
use core::ptr::NonNull;

/// Provides the memory of one frame whose body is a `B`.
///
/// # Safety
/// The block must fit `layout`, and stay valid until the frame is destroyed (F2).
pub unsafe trait Placement<B> {
    /// What the frame keeps, to return its block.
    type Deallocator: Deallocator;

    /// Panics with `function_name` if there is no block.
    fn allocate_frame(self, function_name: &str, layout: Layout) -> (NonNull<u8>, Self::Deallocator);
}

pub trait Deallocator {
    /// # Safety
    /// `block` must have been returned with `self`, for `layout`, and must not be used again.
    unsafe fn deallocate_frame(self, block: NonNull<u8>, layout: Layout);
}

// SAFETY: the frame owns the allocator, which is `'static`, and drops it only after the block is deallocated.
unsafe impl<A: Allocator + Send + 'static, B> Placement<B> for A {
    type Deallocator = Allocated<A>;

    #[inline(always)]
    fn allocate_frame(self, function_name: &str, layout: Layout) -> (NonNull<u8>, Allocated<A>) {
        let Ok(block) = self.allocate(layout) else { report_allocation_failure(function_name, layout, &self) };
        (block.cast(), Allocated(self))
    }
}

/// The allocator of a frame's block.
pub struct Allocated<A>(A);

impl<A: Allocator> Deallocator for Allocated<A> {
    #[inline(always)]
    unsafe fn deallocate_frame(self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller's conditions.
        unsafe { self.0.deallocate(block, layout) }
    }
}

/// `None` for a frame that is part of another value.
impl<D: Deallocator> Deallocator for Option<D> {
    #[inline(always)]
    unsafe fn deallocate_frame(self, block: NonNull<u8>, layout: Layout) {
        if let Some(deallocator) = self {
            // SAFETY: the caller's conditions.
            unsafe { deallocator.deallocate_frame(block, layout) }
        }
    }
}

/// The allocator of a frame that is always part of another value.
pub enum NoAllocator {}

// SAFETY: it has no value.
unsafe impl<B> Placement<B> for NoAllocator {
    type Deallocator = Self;

    fn allocate_frame(self, _: &str, _: Layout) -> (NonNull<u8>, Self) {
        match self {}
    }
}

impl Deallocator for NoAllocator {
    unsafe fn deallocate_frame(self, _: NonNull<u8>, _: Layout) {
        match self {}
    }
}
