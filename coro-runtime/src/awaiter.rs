//! The hooks that steer one suspension.

use crate::Sendable;
use crate::frame::{FrameRef, Owner, Step, Turn, Why};
use core::marker::PhantomData;
use core::pin::Pin;

/// Decides whether a coroutine suspends, and what happens when it does.
///
/// `Target` is the marker of the handles that it [transfers](crate::Handle::transfer) to. Implement
/// `Awaiter<Local>` to transfer to a handle that is not `Send`; a coroutine that awaits it is then
/// not `Send` either.
///
/// ```
/// use coro_runtime::{Awaiter, Caller, Suspend, block_on, coro};
/// use std::pin::Pin;
///
/// /// Suspends until another thread has run.
/// struct Hop;
///
/// impl Awaiter for Hop {
///     type Output = ();
///     fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
///         let resumer = caller.resumer();
///         std::thread::spawn(move || resumer.resume());
///         Suspend::Yes
///     }
///     fn await_resume(self: Pin<&mut Self>) {}
/// }
///
/// #[coro]
/// async fn hop() -> u32 { Hop.await; 1 }
///
/// assert_eq!(block_on(hop()), 1);
/// ```
pub trait Awaiter<Target = Sendable> {
    /// What the `.await` evaluates to.
    type Output;

    /// Whether to go on without calling [`await_suspend`](Self::await_suspend).
    #[inline]
    fn await_ready(self: Pin<&mut Self>) -> bool {
        false
    }

    /// Arranges for the coroutine to go on, and says whether it suspends until then.
    fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_, Target>;

    /// Gives the result. [`Handle::resume`](crate::Handle::resume) may call it before a `Resumer` has fired.
    fn await_resume(self: Pin<&mut Self>) -> Self::Output;
}

/// Converts a value into an [`Awaiter`] when it is awaited, as C++'s `operator co_await` does.
///
/// ```
/// use coro_runtime::{IntoAwaiter, SuspendNever};
///
/// struct Checkpoint;
///
/// impl IntoAwaiter for Checkpoint {
///     type Awaiter = SuspendNever;
///     fn into_awaiter(self) -> SuspendNever { SuspendNever }
/// }
/// ```
pub trait IntoAwaiter {
    /// The awaiter.
    type Awaiter;

    /// Makes the awaiter.
    fn into_awaiter(self) -> Self::Awaiter;
}

/// The outcome of [`Awaiter::await_suspend`], which has an example.
#[derive(Debug)]
pub enum Suspend<'s, Target = Sendable> {
    /// Suspend. If the awaiter took a `Resumer`, the coroutine waits for it. If not, it pauses,
    /// and goes on when it is next resumed or polled.
    Yes,
    /// Go on at once.
    No,
    /// Run another coroutine, and go on when that one pauses or finishes. Made by
    /// [`Handle::transfer`](crate::Handle::transfer).
    Transfer(Transfer<'s, Target>),
}

/// A handle that is lent to a transfer. See [`Handle::transfer`](crate::Handle::transfer).
pub struct Transfer<'s, Target>(pub(crate) &'s mut Owner, pub(crate) PhantomData<fn(Target) -> Target>);

impl<Target> core::fmt::Debug for Transfer<'_, Target> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("Transfer")
    }
}

/// The coroutine that is about to suspend. See [`Awaiter`] for an example.
pub struct Caller<'c> {
    frame: FrameRef,
    #[cfg(feature = "alloc")]
    signal: &'c mut Option<crate::resumer::Signal>,
    borrow: PhantomData<&'c mut ()>,
}

impl Caller<'_> {
    /// The id of the coroutine, as its handle gives it.
    pub fn id(&self) -> crate::Id {
        crate::Id::of(self.frame)
    }

    /// Makes this suspension wait until the result is used.
    #[cfg(feature = "alloc")]
    pub fn resumer(self) -> crate::Resumer {
        self.signal.insert(crate::resumer::Signal::new()).resumer()
    }
}

impl core::fmt::Debug for Caller<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Caller").field(&self.id()).finish()
    }
}

/// What an awaiter has asked for, if it is to suspend.
pub(crate) enum Request {
    Pause,
    #[cfg(feature = "alloc")]
    Wait(crate::resumer::Signal),
    Transfer(FrameRef),
}

impl Request {
    /// Calls `await_ready` and `await_suspend` for the coroutine in `frame`.
    #[inline]
    pub fn of<A: Awaiter<Target>, Target>(mut awaiter: Pin<&mut A>, frame: FrameRef) -> Option<Self> {
        if awaiter.as_mut().await_ready() {
            return None;
        }
        #[cfg(feature = "alloc")]
        let mut signal = None;
        let caller = Caller {
            frame,
            #[cfg(feature = "alloc")]
            signal: &mut signal,
            borrow: PhantomData,
        };
        match awaiter.await_suspend(caller) {
            Suspend::No => None,
            Suspend::Transfer(Transfer(target, _)) => (!target.finished()).then_some(Self::Transfer(**target)),
            #[cfg(feature = "alloc")]
            Suspend::Yes => Some(signal.map_or(Self::Pause, Self::Wait)),
            #[cfg(not(feature = "alloc"))]
            Suspend::Yes => Some(Self::Pause),
        }
    }

    /// The step that grants the request.
    ///
    /// # Safety
    /// The frame must suspend with it, and leave the awaiter alone until its next turn or its
    /// cancellation: the awaiter may have lent it a child (F3).
    #[inline]
    pub unsafe fn grant(self, turn: &Turn<'_>) -> Step {
        match self {
            Self::Pause => turn.frame.step(Why::Paused),
            #[cfg(feature = "alloc")]
            Self::Wait(signal) => turn.link(signal.into_frame()),
            Self::Transfer(target) => {
                assert!(!turn.frame.vtable.closed, "a generator cannot transfer to another coroutine");
                target.transferred.set(true);
                turn.link(target)
            }
        }
    }
}

/// Always suspends. As an initial suspension it makes a coroutine lazy; see [`YieldValue`](crate::YieldValue)
/// for an example.
#[derive(Clone, Copy, Debug, Default)]
pub struct SuspendAlways;

impl Awaiter for SuspendAlways {
    type Output = ();

    #[inline]
    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_> {
        Suspend::Yes
    }

    #[inline]
    fn await_resume(self: Pin<&mut Self>) {}
}

/// Never suspends. As an initial suspension it makes a coroutine eager; see [`Coroutine`](crate::Coroutine)
/// for an example.
#[derive(Clone, Copy, Debug, Default)]
pub struct SuspendNever;

impl Awaiter for SuspendNever {
    type Output = ();

    #[inline]
    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_> {
        Suspend::No
    }

    #[inline]
    fn await_resume(self: Pin<&mut Self>) {}
}
