//! Thread-local free lists, one for each size of frame.
//!
//! **P1.** Every block in a list, its spare too, came from the global allocator with its class's
//! layout, and is in no other use. So any thread may keep it or free it.

use super::Global;
use core::alloc::{AllocError, Allocator, Layout};
use core::cell::Cell;
use core::ptr::{self, NonNull};

/// The step between sizes, and the alignment of a pooled block.
const SIZE_CLASS_STEP: usize = 16;
/// Frames of this many steps or more go to the global allocator.
const CLASSES: usize = 128;
/// The most that one thread keeps of one class.
const BYTES_PER_CLASS: usize = 256 * 1024;

/// Keeps freed frames on their thread for the next call. It is the default with the `pool` feature.
///
/// A thread keeps at most 256 KiB of each size. Frames over 2 KiB, or aligned to over 16 bytes, go
/// to the global allocator.
///
/// ```
/// #[coro_runtime::coro(alloc = coro_runtime::allocator::Pool)]
/// async fn one() -> u32 { 1 }
///
/// assert_eq!(coro_runtime::block_on(one()), 1);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Pool;

type Link = Option<NonNull<Block>>;

struct Block {
    next: Link,
    /// How many more blocks the list takes while this is its head. Kept here, it costs `pop` nothing.
    remaining_capacity: usize,
}

const _: () = assert!(size_of::<Block>() <= SIZE_CLASS_STEP);

struct List {
    /// A block that is not linked, or `VACANT`. A loop of calls reuses it, and never waits to read a
    /// link. It is null while `capacity` is zero.
    spare: Cell<*mut u8>,
    head: Cell<Link>,
    /// How many blocks it links. Zero before the thread's `Drain` is set up, and after it has run.
    capacity: Cell<usize>,
}

/// Stands for a spare that is missing, in a list that may take one.
const VACANT: *mut u8 = ptr::without_provenance_mut(1);

impl List {
    const fn closed() -> Self {
        Self { spare: Cell::new(ptr::null_mut()), head: Cell::new(None), capacity: Cell::new(0) }
    }
}

/// Empties the lists when the thread ends. They have no destructor themselves, so reaching them needs no check.
struct Drain;

std::thread_local! {
    static LISTS: [List; CLASSES] = const { [const { List::closed() }; CLASSES] };
    static DRAIN: Drain = {
        (1..CLASSES).map(Class).for_each(Class::open);
        Drain
    };
}

impl Drop for Drain {
    fn drop(&mut self) {
        for class in (1..CLASSES).map(Class) {
            while let Some(block) = class.pop() {
                // SAFETY: P1.
                unsafe { Global.deallocate(block, class.layout()) }
            }
            class.close();
        }
    }
}

/// A size, in steps.
#[derive(Clone, Copy)]
struct Class(usize);

impl Class {
    #[inline]
    fn of(layout: Layout) -> Option<Self> {
        let steps = layout.size().div_ceil(SIZE_CLASS_STEP).max(1);
        (steps < CLASSES && layout.align() <= SIZE_CLASS_STEP).then_some(Self(steps))
    }

    fn layout(self) -> Layout {
        Layout::from_size_align(self.0 * SIZE_CLASS_STEP, SIZE_CLASS_STEP).expect("a class is small")
    }

    #[inline]
    fn with<R>(self, action: impl FnOnce(&List) -> R) -> R {
        LISTS.with(|lists| action(&lists[self.0]))
    }

    fn open(self) {
        self.with(|list| {
            list.spare.set(VACANT);
            list.capacity.set(BYTES_PER_CLASS / self.layout().size() - 1);
        });
    }

    fn close(self) {
        self.with(|list| {
            list.spare.set(ptr::null_mut());
            list.capacity.set(0);
        });
    }

    #[inline]
    fn pop(self) -> Option<NonNull<u8>> {
        self.with(|list| {
            if list.spare.get() > VACANT {
                // SAFETY: it is above an address that is not null.
                return Some(unsafe { NonNull::new_unchecked(list.spare.replace(VACANT)) });
            }
            let Some(block) = list.head.get() else {
                core::hint::cold_path();
                return None;
            };
            // SAFETY: `push` wrote the link, and nothing else uses the block (P1).
            list.head.set(unsafe { block.as_ref() }.next);
            Some(block.cast())
        })
    }

    /// Keeps `block`, unless the list is full.
    ///
    /// # Safety
    /// `block` must be as P1 says.
    #[inline]
    unsafe fn push(self, block: NonNull<u8>) -> bool {
        self.with(|list| {
            if list.spare.get() == VACANT {
                list.spare.set(block.as_ptr());
                return true;
            }
            let next = list.head.get();
            // SAFETY: `push` wrote the head, and nothing else uses it (P1).
            let capacity = next.map_or(list.capacity.get(), |head| unsafe { head.as_ref() }.remaining_capacity);
            let Some(remaining_capacity) = capacity.checked_sub(1) else { return false };
            // SAFETY: one step is big enough for a `Block`, and this one is free (P1).
            unsafe { block.cast().write(Block { next, remaining_capacity }) };
            list.head.set(Some(block.cast()));
            true
        })
    }

    #[cold]
    fn allocate(self) -> Result<NonNull<u8>, AllocError> {
        Global.allocate(self.layout()).map(NonNull::cast)
    }

    /// Keeps `block` if this is the thread's first, and frees it otherwise.
    ///
    /// # Safety
    /// `block` must be as P1 says.
    #[cold]
    unsafe fn overflow(self, block: NonNull<u8>) {
        // SAFETY: P1.
        unsafe {
            if DRAIN.try_with(|_| self.push(block)) != Ok(true) {
                Global.deallocate(block, self.layout());
            }
        }
    }
}

// SAFETY: a class's layout fits every layout in it, and a block is in a list only while free (P1).
unsafe impl Allocator for Pool {
    #[inline]
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let block = match Class::of(layout) {
            Some(class) => class.pop().map_or_else(|| class.allocate(), Ok)?,
            None => Global.allocate(layout)?.cast(),
        };
        // Reporting no excess means that `deallocate` receives this layout, and so selects the same class.
        Ok(NonNull::slice_from_raw_parts(block, layout.size()))
    }

    #[inline]
    unsafe fn deallocate(&self, frame: NonNull<u8>, layout: Layout) {
        // SAFETY: `allocate` chose the same class for this layout, and the caller gives the block up (P1).
        unsafe {
            match Class::of(layout) {
                Some(class) if class.push(frame) => {}
                Some(class) => class.overflow(frame),
                None => Global.deallocate(frame, layout),
            }
        }
    }
}
