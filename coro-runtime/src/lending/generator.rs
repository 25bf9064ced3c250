//! The generator whose items borrow from its frame.

use crate::frame::{Callee, Usual, Why};
use crate::typed_owner::TypedOwner;
use crate::{Coroutine, Handle, Local, Promise, Sendable};
use core::cell::Cell;
use core::ptr::NonNull;
use core::task::Waker;

/// A lazy coroutine that yields `&T`s, which may borrow its own locals and temporaries. It borrows for `'a`.
///
/// An item is valid until the next call of [`next`](Self::next), so this is not an `Iterator`.
///
/// `co_yield_from!` takes another lending generator, at the same cost at any depth, or any
/// `IntoIterator` whose items implement `Borrow<T>`.
///
/// ```
/// use coro_runtime::{LendingGenerator, coro};
///
/// #[coro]
/// fn list_prefixes(text: &str) -> LendingGenerator<'_, str> {
///     let mut buffer = String::new();
///     for character in text.chars() {
///         buffer.push(character);
///         co_yield!(buffer.as_str());
///     }
/// }
///
/// let mut prefixes = list_prefixes("ab");
/// assert_eq!(prefixes.next(), Some("a"));
/// assert_eq!(prefixes.next(), Some("ab"));
/// assert_eq!(prefixes.next(), None);
/// ```
#[must_use = "a generator does nothing unless `next` is called"]
pub struct LendingGenerator<'a, T: ?Sized, Threads = Local>(TypedOwner<'a, LendingPromise<T>, Threads>);

/// A [`LendingGenerator`] that is `Send`. `T` must be `Sync`, and holding a value that is not `Send`
/// across a yield is a compile error.
///
/// ```
/// use coro_runtime::{SendLendingGenerator, coro};
///
/// #[coro]
/// fn format_number(number: u32) -> SendLendingGenerator<'static, str> { co_yield!(&number.to_string()) }
///
/// let mut texts = format_number(42);
/// assert!(std::thread::spawn(move || texts.next() == Some("42")).join().unwrap());
/// ```
pub type SendLendingGenerator<'a, T> = LendingGenerator<'a, T, Sendable>;

impl<T: ?Sized, Threads> LendingGenerator<'_, T, Threads> {
    /// Runs the body to its next yield, and returns that item. Returns `None` once the body has ended.
    ///
    /// # Panics
    /// If the body panics.
    #[inline(always)]
    #[expect(clippy::should_implement_trait, reason = "the item of an `Iterator` cannot borrow from it")]
    pub fn next(&mut self) -> Option<&T> {
        let item = self.0.owner.run_then(
            Waker::noop(),
            Usual::Yield,
            #[inline(always)]
            |why, leaf| match why {
                // SAFETY: the chain holds only delegates, which have this promise (F8). The owner keeps them alive (F1, F3).
                Why::Paused => unsafe { leaf.promise::<LendingPromise<T>>() }.0.get(),
                Why::Finished => None,
                Why::Waiting | Why::Linked => panic!("a macro in a lending generator awaited a pending future"),
            },
        );
        // SAFETY: the leaf is suspended at the yield of `item` (L1). It is neither resumed nor dropped
        // while `self` is borrowed (F1).
        item.map(|item| unsafe { item.as_ref() })
    }

    /// The frame, for the coroutine that delegates to it.
    #[inline(always)]
    pub(crate) fn get_callee(&self) -> Callee {
        Callee::of(&self.0.owner)
    }
}

impl<T: ?Sized, Threads> core::fmt::Debug for LendingGenerator<'_, T, Threads> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.owner.describe("LendingGenerator", f)
    }
}

impl<'a, T: ?Sized + 'a, Threads> Coroutine<'a, Threads> for LendingGenerator<'a, T, Threads> {
    type Promise = LendingPromise<T>;

    #[inline]
    fn get_return_object(handle: Handle<'a, LendingPromise<T>, Threads>) -> Self {
        Self(handle.into_owner())
    }
}

/// The promise of a [`LendingGenerator`]. It points to the item of the current yield.
///
/// It does not implement `YieldValue`, since safe code could call that hook with a borrow that then ends.
pub struct LendingPromise<T: ?Sized>(Cell<Option<NonNull<T>>>);

// SAFETY: the pointer is a `&T` (L1).
unsafe impl<T: ?Sized + Sync> Send for LendingPromise<T> {}

impl<T: ?Sized> LendingPromise<T> {
    /// # Safety
    /// This promise's frame must suspend at once, and call [`clear_item`](Self::clear_item) first when it
    /// is resumed. `item` must be valid until then, or until the frame is finished (L1).
    #[inline(always)]
    pub(crate) unsafe fn set_item(&self, item: &T) {
        self.0.set(Some(item.into()));
    }

    #[inline(always)]
    pub(crate) fn clear_item(&self) {
        self.0.set(None);
    }
}

impl<T: ?Sized> Default for LendingPromise<T> {
    #[inline]
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T: ?Sized> Promise for LendingPromise<T> {
    type Return = ();
    const CLOSED: bool = true;

    #[inline]
    fn return_value(&self, (): ()) {}
}
