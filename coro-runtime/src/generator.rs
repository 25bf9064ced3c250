//! The coroutine that gives many values.

use crate::frame::{Callee, Dispatch, Owner, Usual, Why};
use crate::typed_owner::TypedOwner;
use crate::{Awaiter, Coroutine, Handle, Local, Promise, Sendable, SuspendAlways, YieldValue};
use core::cell::Cell;
use core::iter::FusedIterator;
use core::task::Waker;

/// A lazy coroutine that yields `T`s, and borrows for `'a`. It is a fused `Iterator`.
///
/// `co_yield_from!` takes another generator or any `IntoIterator`. An item costs the same however
/// deeply generators delegate.
///
/// If `T` is a `Result`, `?` ends the body and makes the error its last item.
///
/// ```
/// use coro_runtime::{Generator, coro};
///
/// #[coro]
/// fn down_and_up(n: u32) -> Generator<'static, u32> {
///     co_yield!(n);
///     if n > 0 {
///         co_yield_from!(down_and_up(n - 1));
///         co_yield!(n);
///     }
/// }
///
/// assert!(down_and_up(2).eq([2, 1, 0, 1, 2]));
/// ```
#[must_use = "a generator does nothing unless it is iterated"]
pub struct Generator<'a, T, Threads = Local>(TypedOwner<'a, GeneratorPromise<T>, Threads>);

/// A [`Generator`] that is `Send`. Holding a value that is not `Send` across a yield is a compile error.
///
/// ```
/// use coro_runtime::{SendGenerator, coro};
///
/// #[coro]
/// fn small() -> SendGenerator<'static, u32> { co_yield_from!(1..4) }
///
/// let items = small();
/// assert_eq!(std::thread::spawn(|| items.sum::<u32>()).join().unwrap(), 6);
/// ```
pub type SendGenerator<'a, T> = Generator<'a, T, Sendable>;

impl<T, Threads> Generator<'_, T, Threads> {
    #[inline]
    pub(crate) fn promise(&self) -> &GeneratorPromise<T> {
        self.0.promise()
    }

    /// The frame, for the coroutine that delegates to it.
    #[inline(always)]
    pub(crate) fn callee(&self) -> Callee {
        Callee::of(&self.0.owner)
    }
}

impl<T, Threads> Iterator for Generator<'_, T, Threads> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        // SAFETY: the frame has this promise.
        unsafe { GeneratorPromise::run_to_item(&mut self.0.owner) }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.0.owner.finished().then_some(0))
    }
}

impl<T, Threads> FusedIterator for Generator<'_, T, Threads> {}

impl<T, Threads> core::fmt::Debug for Generator<'_, T, Threads> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.owner.describe("Generator", f)
    }
}

impl<'a, T: 'a, Threads> Coroutine<'a, Threads> for Generator<'a, T, Threads> {
    type Promise = GeneratorPromise<T>;

    #[inline]
    fn get_return_object(handle: Handle<'a, GeneratorPromise<T>, Threads>) -> Self {
        Self(handle.into_owner())
    }
}

/// The promise of a [`Generator`]. It holds an item from its yield until the consumer takes it.
pub struct GeneratorPromise<T>(Cell<Option<T>>);

impl<T> GeneratorPromise<T> {
    /// `Iterator::next`.
    ///
    /// # Safety
    /// The promise of the frame of `owner` must be a `Self`.
    #[inline(always)]
    pub(crate) unsafe fn run_to_item(owner: &mut Owner<impl Dispatch>) -> Option<T> {
        owner.run_then(
            Waker::noop(),
            Usual::Yield,
            #[inline(always)]
            |why, leaf| match why {
                // SAFETY: the chain holds only delegates, which have this promise (F8). The owner keeps them alive (F1, F3).
                Why::Paused | Why::Finished => unsafe { leaf.promise::<Self>() }.take(),
                Why::Waiting | Why::Linked => panic!("a macro in a generator awaited something that was not ready"),
            },
        )
    }

    #[inline]
    pub(crate) fn put(&self, item: T) {
        self.0.set(Some(item));
    }

    #[inline]
    pub(crate) fn take(&self) -> Option<T> {
        self.0.take()
    }
}

impl<T> Default for GeneratorPromise<T> {
    #[inline]
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T> Promise for GeneratorPromise<T> {
    type Return = ();
    const CLOSED: bool = true;

    #[inline]
    fn return_value(&self, (): ()) {}
}

impl<T> YieldValue<T> for GeneratorPromise<T> {
    type Output = ();

    #[inline]
    fn yield_value(&self, value: T) -> impl Awaiter<Output = ()> {
        self.put(value);
        SuspendAlways
    }
}
