//! The native lowering: a body that rustc has lowered as an `async` block.
//!
//! A nested `async` block of an explicit body suspends through the same [`Suspend`] future.

use super::awaitee::{Awaitee, Suspension};
use super::typed_frame::{Body, FrameInfo, Started, start_frame};
use super::{ActivePoll, ResumeContext, Type};
use crate::Promise;
use crate::frame::{Step, Why};
use core::alloc::Allocator;
use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{Context, Poll};

/// The drop flag of the `async` block.
const FUTURE_FLAG: usize = 1;

impl<P: Promise> Type<P> {
    /// Creates a frame that holds the future of `make_future`, which must maintain G3.
    ///
    /// It is not `unsafe`, because the user's statements must not be inside an `unsafe` block.
    #[inline(always)]
    pub fn start_native<I: FrameInfo, O: OutputAdapter<P>, F: Future<Output = O::Output>>(
        self,
        _: I,
        _: O,
        allocator: impl Allocator + Send + 'static,
        make_future: impl FnOnce(ResumeContext<P>) -> F,
    ) -> Started<P, F> {
        // SAFETY: generated code passes a closure that only creates the future, and so cannot panic.
        unsafe {
            start_frame(
                allocator,
                #[inline(always)]
                |context, body: *mut NativeBody<I, O, F>| {
                    context.write_value(&raw mut (*body).future, FUTURE_FLAG, make_future(context));
                },
            )
        }
    }
}

struct NativeBody<I, O, F> {
    future: F,
    marker: PhantomData<(I, O)>,
}

impl<P: Promise, I: FrameInfo, O: OutputAdapter<P>, F: Future<Output = O::Output>> Body<P> for NativeBody<I, O, F> {
    type Info = I;

    #[inline(always)]
    fn is_resumable(state: u16) -> bool {
        usize::from(state) < I::FUNCTION.lines.len()
    }

    #[cfg(feature = "std")]
    fn is_in_async_block(state: u16) -> bool {
        state != crate::frame::State::START && <Self as Body<P>>::is_resumable(state)
    }

    #[inline(always)]
    unsafe fn resume(this: *mut Self, poll: ActivePoll<P>, state: &mut u16) -> Result<P::Return, Step> {
        // SAFETY: the future is alive until it completes or the frame is cancelled. A completed `async`
        // block holds nothing to drop (G2).
        unsafe {
            // The last state is reserved for an `.await` that the macro did not see.
            *state = const { I::FUNCTION.lines.len() as u16 - 1 };
            let output = poll.poll_async_block(&raw mut (*this).future, state)?;
            poll.context.mark_moved(&raw mut (*this).future, FUTURE_FLAG);
            Ok(O::into_return_value(output, poll.context))
        }
    }

    #[inline(always)]
    unsafe fn drop_locals(this: *mut Self, poll: ActivePoll<P>, _: bool) {
        // SAFETY: G2.
        unsafe { poll.context.drop_value(&raw mut (*this).future, FUTURE_FLAG) }
    }
}

/// Carries a poll into an `async` block, and a [`Suspend`]'s step and state out of it.
struct SuspendForwarder<P> {
    poll: ActivePoll<P>,
    step: Step,
    state: u16,
}

impl<P> ResumeContext<P> {
    #[inline(always)]
    fn get_forwarder_slot(self) -> *mut *mut SuspendForwarder<P> {
        self.get_extra_words().cast()
    }
}

/// The future of one suspension. The frame's own `async` block must await it directly (G3).
#[inline(always)]
pub fn suspend<P, W>(context: ResumeContext<P>, state: u16, suspension: Suspension<W>) -> Suspend<P, W> {
    Suspend { context, awaitee: suspension.0, state, has_begun: false }
}

impl<P> ActivePoll<P> {
    /// Polls an `async` block of this frame. If it stops at a [`Suspend`], `state` becomes that one's.
    ///
    /// # Safety
    /// `future` must be alive and pinned in the frame, which has at least one extra word and
    /// suspends with the step in an `Err` (G3).
    #[inline(always)]
    pub(super) unsafe fn poll_async_block<F: Future>(self, future: *mut F, state: &mut u16) -> Result<F::Output, Step> {
        let mut forwarder = SuspendForwarder { poll: self, step: self.context.frame.step(Why::Waiting), state: *state };
        // SAFETY: the caller's conditions. Only a `Suspend` reads the pointer, during this call.
        unsafe {
            self.context.get_forwarder_slot().write(&raw mut forwarder);
            if let Poll::Ready(output) = Pin::new_unchecked(&mut *future).poll(&mut self.get_turn().context()) {
                return Ok(output);
            }
        }
        *state = forwarder.state;
        Err(forwarder.step)
    }
}

/// Suspends the frame in `state` until `awaitee` completes. An `async fn` here would store the awaitee twice.
pub struct Suspend<P, W> {
    context: ResumeContext<P>,
    awaitee: W,
    state: u16,
    has_begun: bool,
}

impl<P, W: Awaitee> Future for Suspend<P, W> {
    type Output = W::Output;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<W::Output> {
        // SAFETY: `awaitee` is pinned with its struct. The block that `poll_async_block` is polling awaits
        // this directly, so the forwarder is alive, and `Pending` suspends the frame with the step (G3).
        unsafe {
            let this = self.get_unchecked_mut();
            let forwarder = *this.context.get_forwarder_slot();
            let turn = &mut (*forwarder).poll.get_turn();
            let begun = if const { W::IS_FUTURE } {
                Ok(())
            } else if this.has_begun {
                #[cfg(feature = "std")]
                turn.raise_child_panic();
                Ok(())
            } else {
                this.has_begun = true;
                Pin::new_unchecked(&mut this.awaitee).begin_await(turn)
            };
            let step = match begun {
                Ok(()) => match Pin::new_unchecked(&mut this.awaitee).poll_await(turn) {
                    Ok(output) => return Poll::Ready(output),
                    Err(step) => step,
                },
                Err(step) => step,
            };
            if const { !W::IS_FUTURE } {
                (*forwarder).step = step;
            }
            (*forwarder).state = this.state;
            Poll::Pending
        }
    }
}

/// Converts between the output of a body's `async` block and the promise's `Return`.
pub trait OutputAdapter<P: Promise> {
    type Output;
    fn into_return_value(output: Self::Output, context: ResumeContext<P>) -> P::Return;
}

/// The block's output is the promise's `Return`.
#[derive(Clone, Copy)]
pub struct Identity;

impl Identity {
    #[inline(always)]
    pub fn wrap_return_value<P: Promise>(self, _: ResumeContext<P>, value: P::Return) -> P::Return {
        value
    }
}

impl<P: Promise> OutputAdapter<P> for Identity {
    type Output = P::Return;

    #[inline(always)]
    fn into_return_value(output: P::Return, _: ResumeContext<P>) -> P::Return {
        output
    }
}

/// For a body in which a macro may return an error. A generator of `Result`s finds the inherent
/// method of `question_mark`, and every other coroutine finds this one.
pub trait AnyOutput: Sized {
    #[inline(always)]
    fn select_output_adapter(self) -> Identity {
        Identity
    }
}

impl<P> AnyOutput for Type<P> {}
