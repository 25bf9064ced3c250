//! The trait of a coroutine that takes an argument at each resumption.

use crate::{Resumed, TwoWay};

/// A coroutine that yields values, gets an `Answer` to each, and returns a result.
///
/// It has the shape of the unstable `core::ops::Coroutine`, except that it needs no `Pin`, and that
/// [`start`](Self::start) takes no answer, which nothing would receive.
///
/// A `#[coro]` function that returns `impl Resumable` holds its frame by value. `Clone`, `Debug`,
/// `Serialize` and `DeserializeOwned` among its bounds then apply to the suspended coroutine.
///
/// ```
/// use coro_runtime::{Resumable, Resumed, coro};
///
/// #[coro]
/// fn multiply() -> impl Resumable<u32, Yield = &'static str, Return = u32> + Clone {
///     let width = co_yield!("width?");
///     let height = co_yield!("height?");
///     width * height
/// }
///
/// let mut area = multiply();
/// assert_eq!(area.start(), Resumed::Yielded("width?"));
/// assert_eq!(area.resume(3), Resumed::Yielded("height?"));
/// assert_eq!(area.clone().resume(4), Resumed::Complete(12));
/// assert_eq!(area.resume(5), Resumed::Complete(15));
/// ```
pub trait Resumable<Answer = ()> {
    /// The operand of a `co_yield!`.
    type Yield;
    /// The type of the body.
    type Return;

    /// Runs the body to its first yield.
    ///
    /// # Panics
    /// If the coroutine has started, or its body panics.
    fn start(&mut self) -> Resumed<Self::Yield, Self::Return>;

    /// Makes the waiting `co_yield!` evaluate to `answer`, and runs the body to its next yield.
    ///
    /// # Panics
    /// If the coroutine has not started or is [`done`](Self::done), or its body panics.
    fn resume(&mut self, answer: Answer) -> Resumed<Self::Yield, Self::Return>;

    /// Whether [`start`](Self::start) has been called.
    fn started(&self) -> bool;

    /// Whether the body has ended, by returning or by a panic.
    fn done(&self) -> bool;
}

impl<Yield, Answer, Return, Threads> Resumable<Answer> for TwoWay<'_, Yield, Answer, Return, Threads> {
    type Yield = Yield;
    type Return = Return;

    #[inline]
    #[track_caller]
    fn start(&mut self) -> Resumed<Yield, Return> {
        Self::start(self)
    }

    #[inline]
    #[track_caller]
    fn resume(&mut self, answer: Answer) -> Resumed<Yield, Return> {
        Self::resume(self, answer)
    }

    #[inline]
    fn started(&self) -> bool {
        Self::started(self)
    }

    #[inline]
    fn done(&self) -> bool {
        Self::done(self)
    }
}

#[inline]
#[track_caller]
pub(crate) fn assert_can_start<A>(coroutine: &impl Resumable<A>) {
    assert!(!coroutine.started(), "`start` called on a coroutine that has started; call `resume` with an answer");
}

#[inline]
#[track_caller]
pub(crate) fn assert_can_resume<A>(coroutine: &impl Resumable<A>) {
    assert!(coroutine.started(), "`resume` called before `start`");
    assert!(!coroutine.done(), "`resume` called on a coroutine that is done");
}
