//! `co_context!` and `co_yield_from!` in a [`Script`].

use super::ResumeContext;
use super::awaitee::{Awaitee, Suspension};
use super::delegate::{LinkedDelegate, YieldFromOperand};
use super::native::Suspend;
use crate::Script;
use crate::frame::{Step, Turn};
use crate::lending::ScriptPromise;
use core::pin::Pin;
use core::ptr::NonNull;

/// A local of a body's `async` block. `co_context!()` and each suspension borrow it mutably, so rustc
/// rejects a borrow of the context that is live at a suspension (L3).
pub struct BorrowToken(());

#[inline(always)]
pub fn make_borrow_token() -> BorrowToken {
    BorrowToken(())
}

impl<P, W> Suspend<P, W> {
    /// Runs after the operand is evaluated, so that a borrow in the operand's value conflicts too.
    #[inline(always)]
    pub fn end_context_borrow(self, _: &mut BorrowToken) -> Self {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "`co_context!` can be used only in a function that returns a `Script`",
    label = "this coroutine is resumed with no context"
)]
pub trait HasScriptContext {
    type Context: ?Sized;
    fn get_context_pointer(&self) -> NonNull<Self::Context>;
}

#[diagnostic::do_not_recommend]
impl<Y, C: ?Sized, R> HasScriptContext for ScriptPromise<Y, C, R> {
    type Context = C;

    #[inline(always)]
    #[track_caller]
    fn get_context_pointer(&self) -> NonNull<C> {
        self.get_context()
    }
}

/// `co_context!()` in an `async` block. `_token` must be the one that the block's suspensions borrow.
#[inline(always)]
#[track_caller]
pub fn borrow_script_context<P: HasScriptContext>(
    context: ResumeContext<P>,
    _token: &mut BorrowToken,
) -> &mut P::Context {
    // SAFETY: the result borrows the token (L3).
    unsafe { get_script_context(context) }
}

/// `co_context!()` in a state.
///
/// # Safety
/// The result must be used only as a mutable borrow of the body's token could be (G1, L3).
#[inline(always)]
#[track_caller]
pub unsafe fn get_script_context<'c, P: HasScriptContext>(context: ResumeContext<P>) -> &'c mut P::Context {
    // SAFETY: the body is running (G3), so the pointer is valid (L2). No other borrow of it is live (L3).
    unsafe { context.get_promise().get_context_pointer().as_mut() }
}

/// The promises of a script and of its delegate may differ in their results.
type ScriptDelegate<'a, Y, C, Outer, R, Threads> =
    LinkedDelegate<ScriptPromise<Y, C, Outer>, Script<'a, Y, C, R, Threads>>;

impl<'a, Y, C: ?Sized, Outer, R, Threads> YieldFromOperand<ScriptPromise<Y, C, Outer>, Script<'a, Y, C, R, Threads>> {
    #[inline(always)]
    pub fn select_source(self) -> Suspension<ScriptDelegate<'a, Y, C, Outer, R, Threads>> {
        Suspension(LinkedDelegate(self.0, self.1))
    }
}

impl<Y, C: ?Sized, Outer, R, Threads> Awaitee for ScriptDelegate<'_, Y, C, Outer, R, Threads> {
    type Output = R;

    #[inline(always)]
    unsafe fn begin_await(self: Pin<&mut Self>, turn: &mut Turn<'_>) -> Result<(), Step> {
        let LinkedDelegate(context, child) = self.get_mut();
        // SAFETY: the child stays in a slot of the frame of `context` until it is dropped (G3).
        unsafe { child.call_as_delegate(context.get_promise(), turn) }
    }

    #[inline(always)]
    unsafe fn poll_await(self: Pin<&mut Self>, _: &mut Turn<'_>) -> Result<R, Step> {
        Ok(self.get_mut().1.take_result())
    }
}
