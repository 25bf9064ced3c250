//! Shares the type of a frame among closures, and keeps it out of their own types.
//!
//! The type of a slot may have the lifetime of another slot, which a hidden type cannot name. So the return value
//! holds only closures that use the frame's type inside their bodies, and an `async` block that has it as a local.

use crate::__private::Type;
use crate::__private::placement::Placement;
use crate::__private::typed_frame::{Body, reserve_frame, resume_frame};
use crate::Promise;
use crate::frame::{Resumption, Step};
use core::alloc::Layout;
use core::pin::Pin;
use core::ptr::NonNull;
use core::task::{Context, Poll};

/// The type of a frame whose promise is a `P`, whose body is a `B`, and whose block may come from an `A`.
///
/// In a closure, `FrameType { types: Type::new(), ..outer }` has the type of `outer`, and captures only `outer.unit`.
pub struct FrameType<P, A, B> {
    pub types: Type<(P, A, B)>,
    pub unit: (),
}

impl<P> Type<P> {
    #[inline(always)]
    pub fn get_frame_type<A, B>(self) -> FrameType<P, A, B> {
        FrameType { types: Type::new(), unit: () }
    }
}

impl<P: Promise, A: Placement<B>, B: Body<P>> FrameType<P, A, B> {
    /// The placement of the frame, which determines `B`.
    #[inline(always)]
    pub fn make_placement(self, location: Location<A>) -> TypedLocation<A, B> {
        TypedLocation(location, Type::new())
    }

    #[inline(always)]
    pub fn resume(self, Resumption { frame, waker, stack_base }: Resumption<'_>) -> Step {
        // SAFETY: the frame has these types (G5), and a `Resumption` has the owner's rights (F1).
        unsafe { resume_frame::<P, Option<A::Deallocator>, B>(frame, waker, stack_base) }
    }

    /// An `async` block that awaits the result is big enough for the frame. It is never polled.
    pub fn reserve<'p>(self) -> Reservation<impl Sized>
    where
        P: 'p,
    {
        Reservation(reserve_frame::<P, Option<A::Deallocator>, B>())
    }
}

pub struct Reservation<T>(T);

impl<T> Future for Reservation<T> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        Poll::Pending
    }
}

/// Where a frame is created.
pub enum Location<A> {
    Allocator(A),
    /// Pinned memory with this layout, which is part of the frame's owner.
    InPlace(NonNull<u8>, Layout),
}

pub struct TypedLocation<A, B>(Location<A>, Type<B>);

// SAFETY: only `Start::start_frame` passes a location to generated code, and its caller keeps the memory valid.
unsafe impl<A: Placement<B>, B> Placement<B> for TypedLocation<A, B> {
    type Deallocator = Option<A::Deallocator>;

    #[inline(always)]
    fn allocate_frame(self, function_name: &str, layout: Layout) -> (NonNull<u8>, Self::Deallocator) {
        match self.0 {
            Location::Allocator(allocator) => {
                let (block, deallocator) = allocator.allocate_frame(function_name, layout);
                (block, Some(deallocator))
            }
            Location::InPlace(block, reserved) => {
                let fits = layout.size() <= reserved.size() && layout.align() <= reserved.align();
                assert!(fits, "an `async` block is smaller than the value that it awaits");
                (block, None)
            }
        }
    }
}
