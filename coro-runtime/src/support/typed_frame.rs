//! The frame of one function, for either lowering: its allocation, its hooks and its vtable.

use super::placement::{Deallocator, Placement};
use super::{ActivePoll, ResumeContext, Type};
use crate::awaiter::Request;
use crate::frame::{FrameRef, Function, Header, Owner, StackBase, State, Step, VTable, Why};
use crate::{Awaiter, Promise};
use core::alloc::Layout;
use core::marker::PhantomData;
use core::mem::{DropGuard, ManuallyDrop, MaybeUninit};
use core::pin::Pin;
use core::ptr::NonNull;
use core::task::Waker;

/// The drop flag of the initial awaiter, and later of the final one. A body's flags start at 1.
const HOOK_AWAITER_FLAG: usize = 0;

/// Reports a phase to [`lifecycle`](crate::lifecycle), if that feature is on.
macro_rules! report {
    ($frame:expr, $phase:ident) => {
        #[cfg(feature = "lifecycle")]
        crate::lifecycle::report($frame, crate::lifecycle::Phase::$phase);
    };
}

/// The constants that the macro generates for a function.
pub trait FrameInfo {
    const FUNCTION: Function;
    /// The explicit states in which the function awaits directly.
    const AWAIT_STATES: &'static [u16] = &[];
    /// The explicit states in which it polls a nested `async` block.
    const NESTED_STATES: &'static [u16] = &[];
    /// `[u64; N]`. Word 0 links an `async` block to the active poll, and the rest hold drop flags from 32 on.
    type ExtraWords;
}

/// A lowered body, as it is stored in a frame.
pub trait Body<P: Promise> {
    type Info: FrameInfo;

    /// Whether `state`, which may be a reserved number, is one that the body can resume in.
    fn is_resumable(state: u16) -> bool;

    /// Whether the body is suspended in an `async` block in `state`, so that a child's panic must be raised there.
    #[cfg(feature = "std")]
    fn is_in_async_block(state: u16) -> bool;

    /// Runs until the body returns or suspends. On a suspension, `state` is the state to resume in.
    ///
    /// # Safety
    /// `this` must be the body of the frame of `poll`, which is the leaf of its chain (F4) and in `state`.
    unsafe fn resume(this: *mut Self, poll: ActivePoll<P>, state: &mut u16) -> Result<P::Return, Step>;

    /// Drops the values whose drop flags are set. It may be called again after a destructor panics.
    ///
    /// # Safety
    /// `this` must be the body of the frame of `poll`, which is not resumed again.
    unsafe fn drop_locals(this: *mut Self, poll: ActivePoll<P>, has_started: bool);

    /// As [`drop_locals`](Self::drop_locals). If a destructor panics, the rest are dropped during unwinding.
    ///
    /// # Safety
    /// As for `drop_locals`.
    unsafe fn drop_all_locals(this: *mut Self, poll: ActivePoll<P>, has_started: bool) {
        // SAFETY: each drop flag is cleared before its value is dropped (G2).
        unsafe {
            let remaining = DropGuard::new((), |()| Self::drop_all_locals(this, poll, has_started));
            Self::drop_locals(this, poll, has_started);
            DropGuard::dismiss(remaining);
        }
    }
}

/// `initial_suspend` or `final_suspend`. It names the type of the awaiter.
trait Hook<P>: Copy {
    type Awaiter: Awaiter;
    fn call(self, promise: *const P) -> Self::Awaiter;
}

impl<P, A: Awaiter, F: Copy + FnOnce(*const P) -> A> Hook<P> for F {
    type Awaiter = A;

    #[inline(always)]
    fn call(self, promise: *const P) -> A {
        self(promise)
    }
}

union HookAwaiter<I, F> {
    _initial: ManuallyDrop<I>,
    _final: ManuallyDrop<F>,
}

#[repr(C)]
struct Frame<P: Promise, D, B: Body<P>, I: Hook<P>, F: Hook<P>> {
    header: Header,
    promise: P,
    extra_words: <B::Info as FrameInfo>::ExtraWords,
    body: B,
    deallocator: D,
    hooks: (I, F),
    hook_awaiter: HookAwaiter<I::Awaiter, F::Awaiter>,
}

/// A frame that has made its initial suspension. `F` is the body's future, whose lifetimes and auto
/// traits describe what the frame holds.
pub struct Started<P, F>(pub(super) Owner, pub(super) PhantomData<Type<(P, F)>>);

/// `initial_suspend` and `final_suspend`. They must be called only with a frame's promise.
#[inline(always)]
fn get_hooks<'p, P: Promise + 'p>() -> (impl Hook<P>, impl Hook<P>) {
    // SAFETY: a frame's promise outlives the awaiters (F6).
    unsafe { (|p: *const P| (*p).initial_suspend(), |p: *const P| (*p).final_suspend()) }
}

/// Allocates a frame, and runs it to its initial suspension.
///
/// # Safety
/// `initialize` must write a body that maintains G1 to G3, and must not panic.
#[inline(always)]
pub(super) unsafe fn start_frame<P: Promise, B: Body<P>, F>(
    placement: impl Placement<B>,
    initialize: impl FnOnce(ResumeContext<P>, *mut B),
) -> Started<P, F> {
    // SAFETY: the caller's conditions.
    Started(unsafe { Frame::start(placement, initialize, get_hooks()) }, PhantomData)
}

/// Has the size and alignment of the frame that [`start_frame`] creates.
pub(super) fn reserve_frame<'p, P: Promise + 'p, D, B: Body<P>>() -> MaybeUninit<impl Sized> {
    fn reserve<P: Promise, D, B: Body<P>, I: Hook<P>, F: Hook<P>>(_: (I, F)) -> MaybeUninit<Frame<P, D, B, I, F>> {
        MaybeUninit::uninit()
    }
    reserve::<P, D, B, _, _>(get_hooks())
}

/// The vtable's `resume`, as a direct call.
///
/// # Safety
/// As for that, and [`start_frame`] must have created `frame` with these types.
#[inline(always)]
pub(super) unsafe fn resume_frame<P: Promise, D: Deallocator, B: Body<P>>(
    frame: FrameRef,
    waker: &Waker,
    stack_base: StackBase,
) -> Step {
    // SAFETY: the caller's conditions.
    unsafe { Frame::<P, D, B, _, _>::resume_inline(frame, waker, stack_base, Type::of(&get_hooks())) }
}

impl<P: Promise, D: Deallocator, B: Body<P>, I: Hook<P>, F: Hook<P>> Frame<P, D, B, I, F> {
    const VTABLE: &'static VTable = &VTable {
        resume: Self::resume,
        cancel: Self::cancel,
        destroy: Self::destroy,
        #[cfg(feature = "std")]
        panicked: Self::handle_panic,
        #[cfg(feature = "std")]
        is_in_async_block: B::is_in_async_block,
        closed: P::CLOSED,
        function: Some(&B::Info::FUNCTION),
    };
    const EXTRA_WORD_COUNT: usize = size_of::<<B::Info as FrameInfo>::ExtraWords>() / size_of::<u64>();

    /// # Safety
    /// As for [`start_frame`].
    #[inline]
    unsafe fn start(
        placement: impl Placement<B, Deallocator = D>,
        initialize: impl FnOnce(ResumeContext<P>, *mut B),
        hooks: (I, F),
    ) -> Owner {
        let promise = P::default();
        let (block, deallocator) = placement.allocate_frame(B::Info::FUNCTION.name, Layout::new::<Self>());
        let this = block.as_ptr() as *mut Self;
        // SAFETY: the block fits a `Self` (F2), and is initialized before it has an owner.
        unsafe {
            let frame = FrameRef::new(block.cast::<Self>());
            let poll = Self::make_idle_poll(frame);
            (&raw mut (*this).header).write(Header::new(frame, Self::VTABLE));
            (&raw mut (*this).promise).write(promise);
            if const { Self::EXTRA_WORD_COUNT > 1 } {
                (&raw mut (*this).extra_words).write_bytes(0, 1);
            }
            (&raw mut (*this).deallocator).write(deallocator);
            (&raw mut (*this).hooks).write(hooks);
            initialize(poll.context, &raw mut (*this).body);
            report!(frame, Created);
            let mut owner = Owner::new(frame);
            match Self::begin_hook_await(poll.context, hooks.0) {
                Some(Request::Pause) => return owner,
                Some(request) => frame.link.set(request.grant(&poll.get_turn()).leaf()),
                None => {}
            }
            owner.run(Waker::noop());
            owner
        }
    }

    #[inline(always)]
    fn cast_frame(frame: FrameRef) -> *mut Self {
        frame.cast().as_ptr()
    }

    /// # Safety
    /// `frame` must be a `Self`.
    #[inline(always)]
    unsafe fn make_idle_poll(frame: FrameRef) -> ActivePoll<P> {
        // SAFETY: the caller's condition.
        unsafe { ResumeContext::new(frame) }.make_idle_poll()
    }

    #[inline(always)]
    fn get_hook_awaiter<W>(context: ResumeContext<P>) -> *mut W {
        // SAFETY: the frame of a context that this type made is a `Self`.
        unsafe { (&raw mut (*Self::cast_frame(context.frame)).hook_awaiter).cast() }
    }

    /// Calls a hook, stores its awaiter, and asks that whether to suspend.
    ///
    /// # Safety
    /// The frame must hold no hook awaiter (G2).
    #[inline(always)]
    unsafe fn begin_hook_await<H: Hook<P>>(context: ResumeContext<P>, hook: H) -> Option<Request> {
        let awaiter = Self::get_hook_awaiter(context);
        // SAFETY: the storage is free, and the awaiter does not move from it (F2).
        unsafe {
            context.write_value(awaiter, HOOK_AWAITER_FLAG, hook.call(context.get_promise()));
            Request::of(Pin::new_unchecked(&mut *awaiter), context.frame)
        }
    }

    /// # Safety
    /// [`begin_hook_await`](Self::begin_hook_await) must have stored a `W`.
    #[inline(always)]
    unsafe fn finish_hook_await<W: Awaiter>(context: ResumeContext<P>) {
        let awaiter = Self::get_hook_awaiter::<W>(context);
        // SAFETY: the caller's condition.
        unsafe {
            Pin::new_unchecked(&mut *awaiter).await_resume();
            context.drop_value(awaiter, HOOK_AWAITER_FLAG);
        }
    }

    /// # Safety
    /// The caller must have the owner's rights (F1), and `frame` must be the leaf (F4).
    unsafe fn resume(frame: FrameRef, waker: &Waker, stack_base: StackBase) -> Step {
        // SAFETY: the caller's conditions.
        unsafe { Self::resume_inline(frame, waker, stack_base, Type::new()) }
    }

    /// # Safety
    /// As for [`resume`](Self::resume).
    #[inline(always)]
    unsafe fn resume_inline(frame: FrameRef, waker: &Waker, stack_base: StackBase, _: Type<(I, F)>) -> Step {
        let mut state = frame.state.get();
        if !B::is_resumable(state) {
            core::hint::cold_path();
            frame.state.set(State::FINISHED);
            return frame.step(Why::Finished);
        }
        // SAFETY: the caller's conditions, and `state` says what the frame holds.
        unsafe {
            let context = ResumeContext::new(frame);
            let poll = ActivePoll { context, waker, stack_base };
            report!(frame, Resumed);
            if state == State::START {
                Self::finish_hook_await::<I::Awaiter>(context);
                frame.state.set(State::RUNNING);
            }
            match B::resume(&raw mut (*Self::cast_frame(frame)).body, poll, &mut state) {
                Err(step) => {
                    frame.state.set(state);
                    report!(frame, Suspended);
                    step
                }
                Ok(value) => {
                    // If a destructor panics now, rustc never drops the value.
                    let value = ManuallyDrop::new(value);
                    if Self::has_drop_flags(context) {
                        Self::drop_locals(frame, true);
                    }
                    frame.state.set(State::FINISHED);
                    report!(frame, Finished);
                    context.get_promise().return_value(ManuallyDrop::into_inner(value));
                    Self::suspend_finally(poll)
                }
            }
        }
    }

    #[inline(always)]
    fn has_drop_flags(context: ResumeContext<P>) -> bool {
        // SAFETY: the frame has that many words, and `start` has initialized those from 1 on.
        let is_word_set = |index| unsafe { *context.get_extra_words().add(index) != 0 };
        context.frame.flags.get() != 0
            || (const { Self::EXTRA_WORD_COUNT > 1 } && (1..Self::EXTRA_WORD_COUNT).any(is_word_set))
    }

    /// # Safety
    /// The body must not be resumed again.
    unsafe fn drop_locals(frame: FrameRef, has_started: bool) {
        // SAFETY: the caller's condition.
        unsafe {
            B::drop_all_locals(&raw mut (*Self::cast_frame(frame)).body, Self::make_idle_poll(frame), has_started)
        }
    }

    /// # Safety
    /// The frame must be finished, hold no hook awaiter, and suspend with the result.
    #[inline(always)]
    unsafe fn suspend_finally(poll: ActivePoll<P>) -> Step {
        let frame = poll.context.frame;
        // SAFETY: the caller's conditions.
        unsafe {
            match Self::begin_hook_await(poll.context, (*Self::cast_frame(frame)).hooks.1) {
                Some(request @ Request::Transfer(_)) => {
                    frame.state.set(State::FINISHING);
                    return request.grant(&poll.get_turn());
                }
                Some(_) => {}
                None => {
                    Self::finish_hook_await::<F::Awaiter>(poll.context);
                    frame.expired.set(true);
                }
            }
        }
        frame.step(Why::Finished)
    }

    /// # Safety
    /// The caller must have the owner's rights (F1), and `frame` must have been cancelled.
    #[cfg(feature = "std")]
    unsafe fn handle_panic(frame: FrameRef, payload: alloc::boxed::Box<dyn core::any::Any + Send>) -> Step {
        // SAFETY: a cancelled frame holds no local and no awaiter (F5).
        unsafe {
            let poll = Self::make_idle_poll(frame);
            poll.context.get_promise().unhandled_exception(payload);
            Self::suspend_finally(poll)
        }
    }

    /// # Safety
    /// The caller must have the owner's rights (F1), and `frame` must have no child (F4).
    #[inline]
    unsafe fn cancel(frame: FrameRef) {
        // SAFETY: the caller's conditions, and the state says what the frame holds.
        unsafe {
            let context = ResumeContext::new(frame);
            if frame.state.get() < State::FINISHING {
                report!(frame, Cancelled);
            }
            match frame.state.replace(State::FINISHED) {
                State::FINISHING.. => {
                    context.drop_value(Self::get_hook_awaiter::<F::Awaiter>(context), HOOK_AWAITER_FLAG);
                }
                State::START => {
                    let _parameters = DropGuard::new((), |()| Self::drop_locals(frame, false));
                    context.drop_value(Self::get_hook_awaiter::<I::Awaiter>(context), HOOK_AWAITER_FLAG);
                }
                _ if Self::has_drop_flags(context) => Self::drop_locals(frame, true),
                _ => {}
            }
        }
    }

    /// # Safety
    /// As for [`cancel`](Self::cancel), and `frame` must not be used again.
    #[inline]
    unsafe fn destroy(frame: FrameRef) {
        // SAFETY: the caller's conditions. With no drop flag set, cancelling has nothing to drop (G2).
        unsafe {
            let reports_cancel = cfg!(feature = "lifecycle") && !frame.finished();
            if reports_cancel || Self::has_drop_flags(ResumeContext::new(frame)) {
                core::hint::cold_path();
                Self::cancel_and_free(frame);
            } else {
                Self::free(frame);
            }
        }
    }

    /// # Safety
    /// As for [`destroy`](Self::destroy).
    #[inline(never)]
    unsafe fn cancel_and_free(frame: FrameRef) {
        // SAFETY: the caller's conditions. The frame is freed even if a local's destructor panics.
        unsafe {
            let _free = DropGuard::new((), |()| Self::free(frame));
            Self::cancel(frame);
        }
    }

    /// # Safety
    /// `frame` must hold nothing but its promise, and must not be used again.
    #[inline]
    unsafe fn free(frame: FrameRef) {
        let this = Self::cast_frame(frame);
        // SAFETY: the block is freed after the promise is dropped, even if that panics (F2). The allocator
        // is moved out of the block first, as `Allocator::deallocate` requires.
        unsafe {
            let _free = DropGuard::new(this, |this| {
                report!(frame, Destroyed);
                let deallocator = (&raw const (*this).deallocator).read();
                deallocator.deallocate_frame(NonNull::new_unchecked(this).cast(), Layout::new::<Self>());
            });
            (&raw mut (*this).promise).drop_in_place();
        }
    }
}
