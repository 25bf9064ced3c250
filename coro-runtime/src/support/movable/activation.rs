//! The part of a movable coroutine's frame that is on the stack during one resumption.

use super::slots::SnapshotInfo;
use crate::__private::explicit::{ExplicitBody, StateOutput};
use crate::__private::typed_frame::{Body, FrameInfo};
use crate::__private::{ActivePoll, FrameType, ResumeContext, Type};
use crate::Promise;
use crate::frame::{FrameRef, Header, State, VTable};
use core::mem::{DropGuard, ManuallyDrop, MaybeUninit};
use core::ptr::NonNull;

/// Nothing links or erases such a frame, so nothing calls these.
const VTABLE: &VTable = &VTable {
    resume: |_, _, _| unreachable!(),
    cancel: |_| unreachable!(),
    destroy: |_| unreachable!(),
    #[cfg(feature = "std")]
    panicked: |_, _| unreachable!(),
    #[cfg(feature = "std")]
    is_in_async_block: |_| false,
    closed: true,
    function: None,
};

/// Laid out as F2 says. `extra_words` has room for the reserved word, and for the drop flags from 32 on.
#[repr(C)]
struct StackFrame<P, Bits> {
    header: MaybeUninit<Header>,
    promise: P,
    extra_words: [u64; 0],
    storage: MaybeUninit<(u64, Bits)>,
}

/// Calls `run` with the context of a frame that has `promise` and `drop_flags`. Returns both as `run` has left them.
#[inline(always)]
pub(super) fn with_context<I: SnapshotInfo, P, R>(
    promise: P,
    drop_flags: I::Bits,
    run: impl FnOnce(ResumeContext<P>) -> R,
) -> (R, P, I::Bits) {
    let (header, storage) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let mut stack_frame = StackFrame::<P, I::Bits> { header, promise, extra_words: [], storage };
    let address = NonNull::from(&mut stack_frame);
    // SAFETY: the frame has its layout, does not move during `run` (F2), and has a word for each of `drop_flags`.
    // Nothing follows its link. A link to itself would keep the optimizer from holding it in registers.
    let (result, drop_flags) = unsafe {
        address.cast().write(Header::new(FrameRef::new(NonNull::<Header>::dangling()), VTABLE));
        let context = ResumeContext::new(FrameRef::new(address));
        for (index, &word) in drop_flags.as_ref().iter().enumerate() {
            context.get_flag_word(32 * index).write(word);
        }
        (run(context), read_drop_flags::<I, P>(context))
    };
    (result, stack_frame.promise, drop_flags)
}

/// # Safety
/// `context` must be that of a running [`with_context`] for `I`.
#[inline(always)]
unsafe fn read_drop_flags<I: SnapshotInfo, P>(context: ResumeContext<P>) -> I::Bits {
    let mut drop_flags = I::NO_BITS;
    for (index, word) in drop_flags.as_mut().iter_mut().enumerate() {
        // SAFETY: the caller's condition.
        *word = unsafe { context.get_flag_word(32 * index).read() };
    }
    drop_flags
}

/// The arguments of one call of a movable coroutine's closure.
pub struct Activation<P, I> {
    pub(super) context: ResumeContext<P>,
    pub(super) state: u16,
    pub(super) is_cancelled: bool,
    pub(super) _info: Type<I>,
}

/// The body's value, or the state in which it has suspended. A cancelled body returns `Err(FINISHED)`.
pub type Outcome<P> = Result<<P as Promise>::Return, u16>;

impl<P: Promise, L: FrameInfo> FrameType<P, (), L> {
    /// Runs `states` with the slots `L` on the stack. Unless they suspend, drops every local.
    ///
    /// # Safety
    /// `states` must maintain G1 to G3 and S1, and the activation must be its coroutine's.
    #[inline(always)]
    pub unsafe fn run_states<I: SnapshotInfo, O: StateOutput<P>, S>(
        self,
        Activation { context, mut state, is_cancelled, .. }: Activation<P, I>,
        states: S,
    ) -> Outcome<P>
    where
        S: FnMut(ResumeContext<P>, ActivePoll<P>, *mut L, u16) -> O,
    {
        let mut body = ExplicitBody::new(states);
        let (body, has_started) = (&raw mut body, !is_cancelled || state != State::START);
        // SAFETY: the caller's conditions. After the guard has run, the body is not resumed.
        unsafe {
            let locals = DropGuard::new(
                (),
                #[inline(always)]
                move |()| drop_locals::<I, _, _>(body, read_drop_flags::<I, P>(context), has_started),
            );
            if is_cancelled {
                return Err(State::FINISHED);
            }
            let Ok(value) = ExplicitBody::resume(body, context.make_idle_poll(), &mut state) else {
                DropGuard::dismiss(locals);
                return Err(state);
            };
            // If a destructor panics now, rustc never drops the value.
            let value = ManuallyDrop::new(value);
            drop(locals);
            Ok(ManuallyDrop::into_inner(value))
        }
    }
}

/// It has a frame of its own, so that the address of the resumption's frame does not escape.
///
/// # Safety
/// As for [`Body::drop_locals`], and `drop_flags` must be the body's (G2).
#[inline]
unsafe fn drop_locals<I: SnapshotInfo, P: Promise, B: Body<P>>(body: *mut B, drop_flags: I::Bits, has_started: bool) {
    if drop_flags.as_ref().iter().any(|&word| word != 0) {
        // SAFETY: the caller's conditions.
        let drop =
            |context: ResumeContext<P>| unsafe { B::drop_all_locals(body, context.make_idle_poll(), has_started) };
        with_context::<I, _, _>(P::default(), drop_flags, drop);
    }
}
