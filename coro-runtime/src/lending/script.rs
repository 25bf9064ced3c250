//! The coroutine that borrows a context for each resume.

use crate::frame::{Callee, Step, Turn, Usual, Why};
use crate::mailbox::Mailbox;
use crate::typed_owner::TypedOwner;
use crate::{Awaiter, Coroutine, Handle, Local, Promise, Resumed, Sendable, SuspendAlways, YieldValue};
use core::cell::Cell;
use core::ptr::NonNull;
use core::task::Waker;

/// A lazy coroutine that yields `Yield`s, gets a `&mut Context` at each resume, and ends with a `Return`.
///
/// In the body, `co_context!()` evaluates to the argument of the current [`resume`](Self::resume).
/// Keeping that borrow across a suspension is a compile error, so the caller may use, move or
/// replace the context between resumes.
///
/// `co_yield_from!` of another `Script` with the same `Yield` and `Context` passes each resume to that
/// one, at the same cost at any depth, and evaluates to its result.
///
/// ```
/// use coro_runtime::{Resumed, Script, coro};
///
/// #[coro]
/// fn push_twice(value: u32) -> Script<'static, (), Vec<u32>, usize> {
///     co_context!().push(value);
///     co_yield!();
///     let values = co_context!();
///     values.push(value);
///     values.len()
/// }
///
/// let (mut script, mut values) = (push_twice(7), Vec::new());
/// assert_eq!(script.resume(&mut values), Resumed::Yielded(()));
/// values.push(0);
/// assert_eq!(script.resume(&mut values), Resumed::Complete(3));
/// assert_eq!(values, [7, 0, 7]);
/// ```
#[must_use = "a script does nothing unless it is resumed"]
pub struct Script<'a, Yield, Context: ?Sized, Return = (), Threads = Local>(
    /// `None` once `resume` has destroyed the frame (L3).
    Option<TypedOwner<'a, ScriptPromise<Yield, Context, Return>, Threads>>,
);

/// A [`Script`] that is `Send`. Holding a value that is not `Send` across a yield is a compile error.
/// `Context` need not be `Send`.
///
/// ```
/// use coro_runtime::{Resumed, SendScript, coro};
///
/// #[coro]
/// fn double_context() -> SendScript<'static, (), u32, u32> { *co_context!() * 2 }
///
/// let mut script = double_context();
/// assert_eq!(std::thread::spawn(move || script.resume(&mut 21)).join().unwrap(), Resumed::Complete(42));
/// ```
pub type SendScript<'a, Yield, Context, Return = ()> = Script<'a, Yield, Context, Return, Sendable>;

impl<'a, Yield, Context: ?Sized, Return, Threads> Script<'a, Yield, Context, Return, Threads> {
    /// Runs the body to its next yield, with `context` as the value of `co_context!()`. The first call starts it.
    ///
    /// # Panics
    /// If the script is [`done`](Self::done), or its body panics. Also if an `.await` that a macro adds is
    /// pending, which cancels the script.
    #[inline]
    #[track_caller]
    pub fn resume(&mut self, context: &mut Context) -> Resumed<Yield, Return> {
        let frame = self.get_unfinished_frame().expect("`resume` called on a script that is done");
        frame.promise().mailbox.own().context.set(Some(context.into()));
        match frame.owner.run_then(Waker::noop(), Usual::Yield, |why, _| why) {
            Why::Finished => Resumed::Complete(self.take_result()),
            Why::Paused if let Some(value) = frame.promise().mailbox.own().yielded.take() => Resumed::Yielded(value),
            _ => {
                // The body's locals may borrow `context`, so they are dropped while it is valid (L3).
                self.0 = None;
                panic!("a macro in a script awaited a pending future, so the script was cancelled")
            }
        }
    }

    /// Whether the body has ended, by returning or by a panic.
    #[inline]
    pub fn done(&self) -> bool {
        self.0.as_ref().is_none_or(|frame| frame.owner.finished())
    }

    #[inline]
    fn get_unfinished_frame(&mut self) -> Option<&mut TypedOwner<'a, ScriptPromise<Yield, Context, Return>, Threads>> {
        self.0.as_mut().filter(|frame| !frame.owner.finished())
    }

    #[inline]
    pub(crate) fn take_result(&mut self) -> Return {
        let result = self.0.as_ref().and_then(|frame| frame.promise().result.take());
        result.expect("a body that ends without a panic has returned")
    }

    /// Runs this script as a child of the running frame, with that frame's mailbox.
    ///
    /// # Safety
    /// As for [`Turn::call`]. That frame must own this script, and its promise must be `parent`.
    #[inline]
    pub(crate) unsafe fn call_as_delegate<Outer>(
        &mut self,
        parent: &ScriptPromise<Yield, Context, Outer>,
        turn: &mut Turn<'_>,
    ) -> Result<(), Step> {
        let frame = self.get_unfinished_frame().expect("`co_yield_from!` called on a script that is done");
        // SAFETY: the caller's conditions are M1 and that of `call`.
        unsafe {
            frame.promise().mailbox.forward_to(&parent.mailbox);
            turn.call(Callee::of(&frame.owner))
        }
    }
}

impl<Y, C: ?Sized, R, Threads> core::fmt::Debug for Script<'_, Y, C, R, Threads> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match &self.0 {
            Some(frame) => frame.owner.describe("Script", f),
            None => f.debug_struct("Script").field("done", &true).finish(),
        }
    }
}

impl<'a, Y: 'a, C: ?Sized + 'a, R: 'a, Threads> Coroutine<'a, Threads> for Script<'a, Y, C, R, Threads> {
    type Promise = ScriptPromise<Y, C, R>;

    #[inline]
    fn get_return_object(handle: Handle<'a, Self::Promise, Threads>) -> Self {
        Self(Some(handle.into_owner()))
    }
}

/// The promise of a [`Script`].
pub struct ScriptPromise<Y, C: ?Sized, R> {
    mailbox: Mailbox<Exchange<Y, C>>,
    result: Cell<Option<R>>,
}

struct Exchange<Y, C: ?Sized> {
    yielded: Cell<Option<Y>>,
    /// The argument of the latest `resume`. It dangles between resumes, when nothing reads it (L2).
    context: Cell<Option<NonNull<C>>>,
}

// SAFETY: `context` is used only on the thread of the `resume` that set it (L2, L3).
unsafe impl<Y: Send, C: ?Sized> Send for Exchange<Y, C> {}

impl<Y, C: ?Sized> Default for Exchange<Y, C> {
    #[inline]
    fn default() -> Self {
        Self { yielded: Cell::new(None), context: Cell::new(None) }
    }
}

impl<Y, C: ?Sized, R> ScriptPromise<Y, C, R> {
    /// The argument of the current `resume`, if this promise's body is running (L2).
    #[inline]
    #[track_caller]
    pub(crate) fn get_context(&self) -> NonNull<C> {
        self.mailbox.shared().context.get().expect("`co_context!` evaluated outside `Script::resume`")
    }
}

impl<Y, C: ?Sized, R> Default for ScriptPromise<Y, C, R> {
    #[inline]
    fn default() -> Self {
        Self { mailbox: Mailbox::default(), result: Cell::new(None) }
    }
}

impl<Y, C: ?Sized, R> Promise for ScriptPromise<Y, C, R> {
    type Return = R;
    const CLOSED: bool = true;

    #[inline]
    fn return_value(&self, value: R) {
        self.result.set(Some(value));
    }
}

impl<Y, C: ?Sized, R> YieldValue<Y> for ScriptPromise<Y, C, R> {
    type Output = ();

    #[inline]
    fn yield_value(&self, value: Y) -> impl Awaiter<Output = ()> {
        self.mailbox.shared().yielded.set(Some(value));
        SuspendAlways
    }
}
