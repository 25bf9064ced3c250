//! The coroutine whose yields are answered.

use crate::frame::{Callee, State, Step, Turn, Why};
use crate::mailbox::Mailbox;
use crate::resumable::{assert_can_resume, assert_can_start};
use crate::typed_owner::TypedOwner;
use crate::{Awaiter, Caller, Coroutine, Handle, Local, Promise, Sendable, Suspend, YieldValue};
use core::cell::Cell;
use core::pin::Pin;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::task::Waker;

/// A lazy coroutine that yields `Yield`s, gets an `Answer` to each, and ends with a `Return`.
///
/// [`start`](Self::start) runs it to its first `co_yield!`, and [`resume`](Self::resume) gives the
/// value of that `co_yield!`. `co_yield_from!` of another `TwoWay` with the same `Yield` and `Answer`
/// lets that one do the talking, at the same cost at any depth, and evaluates to its result.
///
/// ```
/// use coro_runtime::{Resumed, TwoWay, coro};
///
/// #[coro]
/// fn area() -> TwoWay<'static, &'static str, u32, u64> {
///     let width = co_yield!("width?");
///     u64::from(width) * u64::from(co_yield!("height?"))
/// }
///
/// let mut area = area();
/// assert_eq!(area.start(), Resumed::Yielded("width?"));
/// assert_eq!(area.resume(3), Resumed::Yielded("height?"));
/// assert_eq!(area.resume(4), Resumed::Complete(12));
/// ```
#[must_use = "a coroutine does nothing unless it is started"]
pub struct TwoWay<'a, Yield, Answer, Return = (), Threads = Local>(
    TypedOwner<'a, TwoWayPromise<Yield, Answer, Return>, Threads>,
);

/// A [`TwoWay`] that is `Send`. Holding a value that is not `Send` across a yield is a compile error.
///
/// ```
/// use coro_runtime::{Resumed, SendTwoWay, coro};
///
/// #[coro]
/// fn double() -> SendTwoWay<'static, (), u32, u32> { co_yield!(()) * 2 }
///
/// let mut double = double();
/// assert_eq!(double.start(), Resumed::Yielded(()));
/// assert_eq!(std::thread::spawn(move || double.resume(21)).join().unwrap(), Resumed::Complete(42));
/// ```
pub type SendTwoWay<'a, Yield, Answer, Return = ()> = TwoWay<'a, Yield, Answer, Return, Sendable>;

/// How far a [`TwoWay`], which has an example, has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "it holds what the coroutine yielded or returned"]
pub enum Resumed<Yield, Return> {
    /// It yielded this, and waits for an answer.
    Yielded(Yield),
    /// It returned this.
    Complete(Return),
}

impl<Yield, Answer, Return, Threads> TwoWay<'_, Yield, Answer, Return, Threads> {
    /// Runs the body to its first yield. It takes no answer, as nothing has been asked.
    ///
    /// # Panics
    /// If the coroutine has started, or its body panics.
    #[inline]
    #[track_caller]
    pub fn start(&mut self) -> Resumed<Yield, Return> {
        assert_can_start(self);
        self.run()
    }

    /// Makes the waiting `co_yield!` evaluate to `answer`, and runs the body to its next yield.
    ///
    /// # Panics
    /// If the coroutine has not started or is [`done`](Self::done), or its body panics.
    #[inline]
    #[track_caller]
    pub fn resume(&mut self, answer: Answer) -> Resumed<Yield, Return> {
        assert_can_resume(self);
        let exchange = self.0.promise().mailbox.own();
        exchange.answer.set(Some(answer));
        exchange.answered.store(true, Relaxed);
        self.run()
    }

    /// Whether [`start`](Self::start) has been called.
    #[inline]
    pub fn started(&self) -> bool {
        self.0.owner.state.get() != State::START
    }

    /// Whether the body has ended, by returning or by a panic.
    #[inline]
    pub fn done(&self) -> bool {
        self.0.owner.finished()
    }

    #[inline]
    fn run(&mut self) -> Resumed<Yield, Return> {
        if self.0.owner.run(Waker::noop()) == Why::Finished {
            return Resumed::Complete(self.take_result());
        }
        let yielded = self.0.promise().mailbox.own().yielded.take();
        Resumed::Yielded(yielded.expect("a macro in a two-way coroutine awaited something that was not ready"))
    }

    #[inline]
    pub(crate) fn take_result(&mut self) -> Return {
        self.0.promise().result.take().expect("a body that ends without a panic has returned")
    }

    /// Runs this coroutine as a child of the frame that has the turn, so that it talks straight to
    /// the resumer.
    ///
    /// # Safety
    /// As for [`Turn::call`]. That frame must own this coroutine, and its promise must be `parent`.
    #[inline]
    pub(crate) unsafe fn call<Outer>(
        &mut self,
        parent: &TwoWayPromise<Yield, Answer, Outer>,
        turn: &mut Turn<'_>,
    ) -> Result<(), Step> {
        assert!(!self.started(), "`co_yield_from!` takes a two-way coroutine that has not started");
        // SAFETY: the caller's conditions are M1 and that of `call`.
        unsafe {
            self.0.promise().mailbox.forward_to(&parent.mailbox);
            turn.call(Callee::of(&self.0.owner))
        }
    }
}

impl<Y, A, R, Threads> core::fmt::Debug for TwoWay<'_, Y, A, R, Threads> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.owner.describe("TwoWay", f)
    }
}

impl<'a, Y: 'a, A: 'a, R: 'a, Threads> Coroutine<'a, Threads> for TwoWay<'a, Y, A, R, Threads> {
    type Promise = TwoWayPromise<Y, A, R>;

    #[inline]
    fn get_return_object(handle: Handle<'a, Self::Promise, Threads>) -> Self {
        Self(handle.into_owner())
    }
}

/// The promise of a [`TwoWay`].
pub struct TwoWayPromise<Y, A, R> {
    mailbox: Mailbox<Exchange<Y, A>>,
    result: Cell<Option<R>>,
}

struct Exchange<Y, A> {
    yielded: Cell<Option<Y>>,
    answer: Cell<Option<A>>,
    /// Whoever clears it may take `answer`.
    answered: AtomicBool,
}

impl<Y, A> Default for Exchange<Y, A> {
    #[inline]
    fn default() -> Self {
        Self { yielded: Cell::new(None), answer: Cell::new(None), answered: AtomicBool::new(false) }
    }
}

impl<Y, A, R> Default for TwoWayPromise<Y, A, R> {
    #[inline]
    fn default() -> Self {
        Self { mailbox: Mailbox::default(), result: Cell::new(None) }
    }
}

impl<Y, A, R> Promise for TwoWayPromise<Y, A, R> {
    type Return = R;

    #[inline]
    fn return_value(&self, value: R) {
        self.result.set(Some(value));
    }
}

impl<Y, A, R> YieldValue<Y> for TwoWayPromise<Y, A, R> {
    type Output = A;

    #[inline]
    fn yield_value(&self, value: Y) -> impl Awaiter<Output = A> {
        let exchange = self.mailbox.shared();
        exchange.yielded.set(Some(value));
        Question(exchange)
    }
}

/// Waits for the answer to a yield.
struct Question<'p, Y, A>(&'p Exchange<Y, A>);

// SAFETY: only the one that clears `answered` touches `answer`. Both are set only by `TwoWay::resume`,
// when all that borrows the promise is inside the suspended frame (F1).
unsafe impl<Y, A: Send> Send for Question<'_, Y, A> {}

impl<Y, A> Awaiter for Question<'_, Y, A> {
    type Output = A;

    #[inline]
    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_> {
        Suspend::Yes
    }

    #[inline]
    fn await_resume(self: Pin<&mut Self>) -> A {
        let Exchange { answer, answered, .. } = self.0;
        answered.swap(false, Relaxed).then(|| answer.take()).flatten().expect("only `TwoWay::resume` answers a yield")
    }
}
