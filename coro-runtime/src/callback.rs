//! Turns a callback into something to await.

use crate::external_wait;
use core::panic::AssertUnwindSafe;
use core::pin::Pin;
use futures_channel::oneshot;

/// Calls `start` at once, and waits until the [`Completer`] that it got is used or dropped, on any
/// thread. It works on any executor.
///
/// ```
/// use coro_runtime::{block_on, coro, from_callback};
///
/// fn add_later(a: u32, b: u32, callback: impl FnOnce(u32) + Send + 'static) {
///     std::thread::spawn(move || callback(a + b));
/// }
///
/// #[coro]
/// async fn add(a: u32, b: u32) -> u32 {
///     from_callback(|done| add_later(a, b, |sum| done.complete(sum))).await.unwrap()
/// }
///
/// assert_eq!(block_on(add(1, 2)), 3);
/// ```
pub fn from_callback<T, F>(start: F) -> impl Future<Output = Result<T, Abandoned>> + Unpin + use<T, F>
where
    F: FnOnce(Completer<T>),
{
    let (completer, result) = make_completer();
    start(completer);
    result
}

/// Returns a completer, and the future of its value.
pub(crate) fn make_completer<T>() -> (Completer<T>, impl Future<Output = Result<T, Abandoned>> + Unpin) {
    let (sender, receiver) = oneshot::channel();
    let mut receiver = AssertUnwindSafe(receiver);
    let result = core::future::poll_fn(move |context| {
        external_wait::poll(context, |context| Pin::new(&mut receiver).poll(context)).map_err(|_| Abandoned)
    });
    (Completer(AssertUnwindSafe(sender)), result)
}

/// Provides the result of a [`from_callback`], which has an example.
pub struct Completer<T>(AssertUnwindSafe<oneshot::Sender<T>>);

impl<T> Completer<T> {
    /// Ends the wait with `value`. If the wait has been cancelled, this drops `value`.
    pub fn complete(self, value: T) {
        drop(self.0.0.send(value));
    }

    /// Whether the wait has been cancelled, so that the work may stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_canceled()
    }
}

impl<T> core::fmt::Debug for Completer<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("Completer")
    }
}

/// The error of a [`from_callback`] whose [`Completer`] was dropped with no value.
///
/// ```
/// use coro_runtime::{Abandoned, block_on, from_callback};
///
/// assert_eq!(block_on(from_callback::<u32, _>(drop)), Err(Abandoned));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abandoned;

impl core::fmt::Display for Abandoned {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("the callback was dropped without being called")
    }
}

impl core::error::Error for Abandoned {}
