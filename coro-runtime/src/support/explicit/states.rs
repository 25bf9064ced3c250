//! Runs a function's states, one after another, until it suspends or returns.

use crate::__private::awaitee::{Awaitee, Suspension};
use crate::__private::placement::Placement;
use crate::__private::typed_frame::{Body, FrameInfo, Started, start_frame};
use crate::__private::{ActivePoll, ResumeContext, Type};
use crate::Promise;
use crate::frame::{State, Step};
use core::mem::{ManuallyDrop, MaybeUninit};
use core::pin::Pin;

/// The state that drops the parameters of a body that has not started.
pub const DROP_PARAMETERS: u16 = State::DROP_PARAMETERS;

/// Up to this many states, a function is small enough to be compiled three times over.
#[cfg(not(debug_assertions))]
const MAX_UNROLLED_STATES: usize = 12;

/// How a state ends. A `return` that the macro did not see has another type, and so does not compile.
pub enum Transition<R> {
    Continue(u16),
    Suspend(u16, Step),
    Return(R),
}

/// `Err` suspends the frame in the current state.
type StateResult<R> = Result<Transition<R>, Step>;

/// The value of a state, or of a nested `async` block.
pub trait StateOutput<P: Promise> {
    fn into_state_result(self) -> StateResult<P::Return>;
}

impl<P: Promise<Return = R>, R> StateOutput<P> for StateResult<R> {
    #[inline(always)]
    fn into_state_result(self) -> Self {
        self
    }
}

/// In a body with `bail!` or `ensure!`, the macro's own `return Err(error)` ends the state.
impl<P: Promise<Return = Result<T, E>>, T, E> StateOutput<P> for Result<StateResult<Result<T, E>>, E> {
    #[inline(always)]
    fn into_state_result(self) -> StateResult<P::Return> {
        self.unwrap_or_else(|error| Ok(Transition::Return(Err(error))))
    }
}

impl<P: Promise> Type<P> {
    /// `write` moves the parameters into the slots `L`. rustc infers their types from it before it checks the states.
    #[inline(always)]
    pub fn write_parameters<L, W: FnOnce(ResumeContext<P>, *mut L)>(self, write: W) -> Parameters<P, L, W> {
        Parameters(write, Type::new())
    }
}

pub struct Parameters<P, L, W>(W, Type<(P, L)>);

impl<P: Promise, L: FrameInfo, W: FnOnce(ResumeContext<P>, *mut L)> Parameters<P, L, W> {
    /// Creates a frame that holds the slots.
    ///
    /// # Safety
    /// Both closures must maintain G1 to G3.
    #[inline(always)]
    pub unsafe fn start_explicit<O: StateOutput<P>, S: FnMut(ResumeContext<P>, ActivePoll<P>, *mut L, u16) -> O>(
        self,
        placement: impl Placement<ExplicitBody<L, S>>,
        states: S,
    ) -> Started<P, ()> {
        // SAFETY: the caller's conditions. Neither write can panic.
        unsafe {
            start_frame(
                placement,
                #[inline(always)]
                |context, body: *mut ExplicitBody<L, _>| {
                    core::ptr::write(&raw mut (*body).states, states);
                    (self.0)(context, (&raw mut (*body).slots).cast());
                },
            )
        }
    }
}

pub struct ExplicitBody<L, S> {
    slots: MaybeUninit<L>,
    /// Captures nothing, or a `self` that a macro names. It is never dropped.
    states: S,
}

impl<L, S> ExplicitBody<L, S> {
    #[inline(always)]
    pub(in crate::__private) fn new(states: S) -> Self {
        Self { slots: MaybeUninit::uninit(), states }
    }
}

impl<P: Promise, L: FrameInfo, O: StateOutput<P>, S> Body<P> for ExplicitBody<L, S>
where
    S: FnMut(ResumeContext<P>, ActivePoll<P>, *mut L, u16) -> O,
{
    type Info = L;

    /// Listing a few states lets the optimizer enter them by a branch, and not through a table of all.
    #[inline(always)]
    fn is_resumable(state: u16) -> bool {
        #[cfg(not(debug_assertions))]
        match (L::AWAIT_STATES, L::NESTED_STATES) {
            ([], []) => return state == State::START,
            (&[only], []) => return state == only || state == State::START,
            (&[first, second], []) => return state == first || state == second || state == State::START,
            _ => {}
        }
        (state as usize) < const { L::FUNCTION.lines.len() }
    }

    #[cfg(feature = "std")]
    fn is_in_async_block(state: u16) -> bool {
        L::NESTED_STATES.contains(&state)
    }

    #[inline(always)]
    unsafe fn resume(this: *mut Self, poll: ActivePoll<P>, state: &mut u16) -> Result<P::Return, Step> {
        macro_rules! run_state {
            () => {
                // SAFETY: only the owner runs the body (F1). A closure that holds `self` is not `Unpin`, so
                // this borrow does not claim to be unique.
                match unsafe { ((*this).states)(poll.context, poll, &raw mut (*this).slots as *mut L, *state) }
                    .into_state_result()
                {
                    Ok(Transition::Continue(next)) => *state = next,
                    Ok(Transition::Suspend(next, step)) => {
                        *state = next;
                        return Err(step);
                    }
                    Ok(Transition::Return(value)) => return Ok(value),
                    Err(step) => return Err(step),
                }
            };
        }
        // LLVM turns "set the state, then match on it" into a direct jump, except at the head of a loop.
        // So each iteration runs up to three states.
        loop {
            run_state!();
            #[cfg(not(debug_assertions))]
            if const { matches!(L::FUNCTION.lines.len(), 2..=MAX_UNROLLED_STATES) } {
                run_state!();
                run_state!();
            }
        }
    }

    #[inline(always)]
    unsafe fn drop_locals(this: *mut Self, poll: ActivePoll<P>, has_started: bool) {
        let state = if has_started { State::DROP_LOCALS } else { State::DROP_PARAMETERS };
        // SAFETY: as in `resume`.
        unsafe { ((*this).states)(poll.context, poll, &raw mut (*this).slots as *mut L, state) };
    }
}

impl<P: Promise> ResumeContext<P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn continue_to(self, state: u16) -> StateResult<P::Return> {
        Ok(Transition::Continue(state))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn return_value(self, value: P::Return) -> StateResult<P::Return> {
        Ok(Transition::Return(value))
    }

    /// The result of a state that only drops. Nothing reads it.
    #[inline(always)]
    pub fn finish_drop_state(self) -> StateResult<P::Return> {
        Ok(Transition::Continue(State::FINISHED))
    }

    /// Stores a nested `async` block, which state `next` polls.
    ///
    /// # Safety
    /// `slot` must hold no value, and `flag` must be its drop flag (G2).
    #[inline(always)]
    pub unsafe fn begin_nested<F: Future<Output: StateOutput<P>>>(
        self,
        slot: *mut ManuallyDrop<F>,
        flag: usize,
        next: u16,
        future: F,
    ) -> StateResult<P::Return> {
        // SAFETY: the caller's conditions.
        unsafe { self.write_value(slot as *mut F, flag, future) };
        self.continue_to(next)
    }

    /// # Safety
    /// As for [`drop_value`](Self::drop_value).
    #[inline(always)]
    pub unsafe fn drop_awaitee<W>(self, slot: *mut ManuallyDrop<W>, flag: usize) {
        // SAFETY: the caller's conditions.
        unsafe { self.drop_value(slot as *mut W, flag) }
    }
}

impl<P: Promise> ActivePoll<P> {
    /// Stores an awaitee and starts it. State `next` must begin with [`poll_await`](Self::poll_await).
    ///
    /// # Safety
    /// `slot` must hold no value, `flag` must be its drop flag (G2), and the state must return the result (G3).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn begin_await<W: Awaitee>(
        self,
        slot: *mut ManuallyDrop<W>,
        flag: usize,
        next: u16,
        Suspension(awaitee): Suspension<W>,
    ) -> StateResult<P::Return> {
        let (slot, child) = (slot as *mut W, awaitee.get_child());
        // SAFETY: the caller's conditions. The awaitee stays in its slot until it is dropped (F2).
        unsafe {
            self.context.write_value(slot, flag, awaitee);
            let result = match child {
                Some(child) => self.get_turn().call(child),
                None => Pin::new_unchecked(&mut *slot).begin_await(&mut self.get_turn()),
            };
            if let Err(step) = result {
                return Ok(Transition::Suspend(next, step));
            }
            // Knowing that the child's type is unchanged, the optimizer can free it inline.
            if !cfg!(debug_assertions)
                && let Some(child) = child
            {
                core::hint::assert_unchecked((*slot).get_child().is_some_and(|after| after.has_type_of(child)));
            }
            Ok(Transition::Continue(next))
        }
    }

    /// Polls the awaitee, and drops it once it has produced its output.
    ///
    /// # Safety
    /// [`begin_await`](Self::begin_await) must have stored it, and the state must return an `Err` at once (G3).
    #[inline(always)]
    pub unsafe fn poll_await<W: Awaitee>(self, slot: *mut ManuallyDrop<W>, flag: usize) -> Result<W::Output, Step> {
        let slot = slot as *mut W;
        // SAFETY: the caller's conditions. A child has finished by now (F4), so all that its owner has
        // to do is to free it (F5).
        unsafe {
            let child = (*slot).get_child();
            let output = Pin::new_unchecked(&mut *slot).poll_await(&mut self.get_turn())?;
            self.context.mark_moved(slot, flag);
            match child {
                Some(child) => child.destroy(),
                None => core::ptr::drop_in_place(slot),
            }
            Ok(output)
        }
    }

    /// Polls a nested `async` block, whose output is the transition that it leaves by.
    ///
    /// # Safety
    /// [`ResumeContext::begin_nested`] must have stored it, and state `state` must return the result (G3).
    #[inline(always)]
    pub unsafe fn poll_nested<F: Future<Output: StateOutput<P>>>(
        self,
        slot: *mut ManuallyDrop<F>,
        flag: usize,
        mut state: u16,
    ) -> StateResult<P::Return> {
        // SAFETY: the caller's conditions. A completed `async` block holds nothing to drop (G2).
        unsafe {
            match self.poll_async_block(slot as *mut F, &mut state) {
                Ok(output) => {
                    self.context.mark_moved(slot as *mut F, flag);
                    output.into_state_result()
                }
                Err(step) => Ok(Transition::Suspend(state, step)),
            }
        }
    }
}

/// The value of a block that ends in a statement.
///
/// # Safety
/// `T` must be `()`, unless the call is unreachable. The borrow-check copy shows that (G1).
#[inline(always)]
pub unsafe fn make_unit_value<T>() -> T {
    assert!(size_of::<T>() == 0);
    // SAFETY: the caller's condition.
    unsafe { core::mem::zeroed() }
}
