//! The coroutine that both awaits and yields.

use crate::frame::{Callee, Dispatch, Owner, Step, Turn, Usual, Why};
use crate::mailbox::Mailbox;
use crate::typed_owner::TypedOwner;
use crate::{AwaitAsIs, Awaiter, Coroutine, Handle, Local, Promise, Sendable, SuspendAlways, YieldValue};
use core::cell::Cell;
use core::future::poll_fn;
use core::hint::cold_path;
use core::pin::Pin;
use core::task::{Context, Poll};
use futures_core::{FusedStream, Stream};

/// A lazy coroutine that awaits, yields `T`s, and borrows for `'a`. It is a fused `Stream + Unpin`.
///
/// `co_yield_from!` takes another `AsyncGenerator`, any `Stream` or any `IntoIterator`. An item costs
/// the same however deeply async generators delegate.
///
/// If `T` is a `Result`, `?` ends the body and makes the error its last item.
///
/// ```
/// use coro_runtime::{AsyncGenerator, block_on, coro, yield_now};
/// use std::num::ParseIntError;
///
/// #[coro]
/// fn numbers(text: &str) -> AsyncGenerator<'_, Result<u32, ParseIntError>> {
///     for word in text.split(' ') {
///         yield_now().await;
///         co_yield!(Ok(word.parse()?));
///     }
/// }
///
/// let mut numbers = numbers("1 two 3");
/// assert_eq!(block_on(numbers.next()), Some(Ok(1)));
/// assert!(block_on(numbers.next()).unwrap().is_err());
/// assert_eq!(block_on(numbers.next()), None);
/// ```
#[must_use = "a generator does nothing unless it is polled"]
pub struct AsyncGenerator<'a, T, Threads = Local>(TypedOwner<'a, AsyncGeneratorPromise<T>, Threads>);

/// An [`AsyncGenerator`] that is `Send`. Holding a value that is not `Send` across a suspension is a
/// compile error.
///
/// ```
/// use coro_runtime::{SendAsyncGenerator, block_on, coro};
///
/// #[coro]
/// fn small() -> SendAsyncGenerator<'static, u32> { co_yield_from!(1..4) }
///
/// let mut items = small();
/// assert_eq!(std::thread::spawn(move || block_on(items.next())).join().unwrap(), Some(1));
/// ```
pub type SendAsyncGenerator<'a, T> = AsyncGenerator<'a, T, Sendable>;

impl<T, Threads> Drop for AsyncGenerator<'_, T, Threads> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cfg(feature = "std")]
        crate::recorder::forget(*self.0.owner);
    }
}

impl<T, Threads> AsyncGenerator<'_, T, Threads> {
    /// The next item, or `None` from the end on. Cancelling the future loses no item.
    #[inline]
    #[expect(clippy::should_implement_trait, reason = "it is `StreamExt::next`, with no import")]
    pub fn next(&mut self) -> impl Future<Output = Option<T>> + Unpin {
        poll_fn(move |context| Pin::new(&mut *self).poll_next(context))
    }

    /// Runs this generator as a child of the frame that has the turn, so that its items go straight
    /// to the consumer.
    ///
    /// # Safety
    /// As for [`Turn::call`]. That frame must own this generator, and its promise must be `parent`.
    #[inline]
    pub(crate) unsafe fn call(&mut self, parent: &AsyncGeneratorPromise<T>, turn: &mut Turn<'_>) -> Result<(), Step> {
        // SAFETY: the caller's conditions are M1 and that of `call`.
        unsafe {
            self.0.promise().0.forward_to(&parent.0);
            turn.call(Callee::of(&self.0.owner))
        }
    }
}

impl<T, Threads> Stream for AsyncGenerator<'_, T, Threads> {
    type Item = T;

    #[inline]
    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<T>> {
        // SAFETY: the frame has this promise.
        unsafe { AsyncGeneratorPromise::poll_item(&mut self.0.owner, context) }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.0.owner.finished().then_some(0))
    }
}

impl<T, Threads> FusedStream for AsyncGenerator<'_, T, Threads> {
    fn is_terminated(&self) -> bool {
        self.0.owner.finished()
    }
}

impl<T, Threads> core::fmt::Debug for AsyncGenerator<'_, T, Threads> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.owner.describe("AsyncGenerator", f)
    }
}

impl<'a, T: 'a, Threads> Coroutine<'a, Threads> for AsyncGenerator<'a, T, Threads> {
    type Promise = AsyncGeneratorPromise<T>;

    #[inline]
    fn get_return_object(handle: Handle<'a, AsyncGeneratorPromise<T>, Threads>) -> Self {
        Self(handle.into_owner())
    }
}

/// The promise of an [`AsyncGenerator`]. It holds an item from its yield until the consumer takes it.
pub struct AsyncGeneratorPromise<T>(Mailbox<Cell<Option<T>>>);

impl<T> AsyncGeneratorPromise<T> {
    /// `Stream::poll_next`.
    ///
    /// # Safety
    /// The promise of the frame of `owner` must be a `Self`.
    #[inline(always)]
    pub(crate) unsafe fn poll_item(owner: &mut Owner<impl Dispatch>, context: &mut Context<'_>) -> Poll<Option<T>> {
        let why = owner.poll(context.waker(), Usual::Pause);
        // SAFETY: the caller's condition, and the owner keeps the frame alive (F1).
        if let Some(item) = unsafe { owner.promise::<Self>() }.0.own().take() {
            return Poll::Ready(Some(item));
        }
        cold_path();
        match why {
            Why::Finished => return Poll::Ready(None),
            Why::Paused => context.waker().wake_by_ref(),
            Why::Waiting | Why::Linked => {}
        }
        Poll::Pending
    }

    /// Leaves an item for the consumer.
    #[inline]
    pub(crate) fn put(&self, item: T) {
        self.0.shared().set(Some(item));
    }

    /// Whether an item has been left, and not yet taken.
    #[inline]
    pub(crate) fn holds_item(&self) -> bool {
        self.0.shared().take().map(|item| self.put(item)).is_some()
    }
}

impl<T> Default for AsyncGeneratorPromise<T> {
    #[inline]
    fn default() -> Self {
        Self(Mailbox::default())
    }
}

impl<T> AwaitAsIs for AsyncGeneratorPromise<T> {}

impl<T> Promise for AsyncGeneratorPromise<T> {
    type Return = ();

    #[inline]
    fn return_value(&self, (): ()) {}
}

impl<T> YieldValue<T> for AsyncGeneratorPromise<T> {
    type Output = ();

    #[inline]
    fn yield_value(&self, value: T) -> impl Awaiter<Output = ()> {
        self.put(value);
        SuspendAlways
    }
}
