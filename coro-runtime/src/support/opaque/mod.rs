//! Coroutines behind `impl Iterator`, `impl Stream` and `impl Future`.
//!
//! They have the frame and the promise of a `Generator`, an `AsyncGenerator` or a `Task`. Their owner
//! calls the frame directly, and their storage creates it at the first resumption.

mod coroutine;
mod frame_type;
mod return_type;
mod storage;
mod unstarted;

pub use frame_type::FrameType;
pub use return_type::OpaqueReturnTypeWitness;

use core::pin::Pin;
use futures_core::Stream;

/// The future of one iteration of a `for await`. `T` keeps a projection out of its type.
#[inline(always)]
pub fn next_item<S: Stream<Item = T>, T>(stream: &mut Pin<&mut S>) -> impl Future<Output = Option<T>> {
    let mut stream = stream.as_mut();
    core::future::poll_fn(move |context| stream.as_mut().poll_next(context))
}
