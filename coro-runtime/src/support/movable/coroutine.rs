//! The hidden type of a movable coroutine.

use super::activation::{Activation, Outcome, with_context};
use super::policy::{Checks, NeedsClone, NeedsDebug};
use super::promise::{MovableGenerator, MovablePromise, MovableTwoWay};
use super::slots::*;
use crate::__private::{FrameType, ResumeContext, Type};
use crate::frame::State;
use crate::resumable::{assert_can_resume, assert_can_start};
use crate::{Promise, Resumable, Resumed};
use core::fmt::{self, Debug, DebugMap, Formatter};
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, replace};

/// Runs the states of one function on its stored slots `S`.
pub trait Run<P: Promise, I, S>: Copy + FnOnce(Activation<P, I>, *mut S) -> Outcome<P> {}

impl<P: Promise, I, S, R: Copy + FnOnce(Activation<P, I>, *mut S) -> Outcome<P>> Run<P, I, S> for R {}

/// A coroutine with the promise `P`, the stored slots `S` and the closure `R`. `F` is the body's
/// future, which has the lifetimes and the auto traits of the locals.
#[must_use = "a coroutine does nothing unless it is iterated or started"]
pub struct MovableCoroutine<P: Promise, I: SnapshotInfo, S, R: Run<P, I, S>, F> {
    slots: MaybeUninit<S>,
    pub(super) drop_flags: I::Bits,
    pub(super) state: u16,
    run: R,
    _future: PhantomData<F>,
    _types: Type<(P, I, S)>,
}

impl<P: Promise, I: SnapshotInfo, S, R: Run<P, I, S>, F> Unpin for MovableCoroutine<P, I, S, R, F> {}

impl<P: Promise, I: SnapshotInfo, S, R: Run<P, I, S>, F> MovableCoroutine<P, I, S, R, F> {
    /// A coroutine with no values. Until it is given a state, it only drops the slots whose flags get set.
    #[inline(always)]
    pub(super) fn new_empty(run: R) -> Self {
        Self {
            slots: MaybeUninit::uninit(),
            drop_flags: I::NO_BITS,
            state: State::FINISHED,
            run,
            _future: PhantomData,
            _types: Type::new(),
        }
    }

    /// For reading only.
    #[inline(always)]
    pub(super) fn get_slots(&self) -> *mut S {
        self.slots.as_ptr().cast_mut()
    }

    #[inline(always)]
    pub(super) fn get_slots_mut(&mut self) -> *mut S {
        self.slots.as_mut_ptr()
    }

    /// Calls the closure. The coroutine is finished meanwhile, and stays so if that panics.
    #[inline(always)]
    fn activate(&mut self, promise: P, is_cancelled: bool) -> (Outcome<P>, P, I::Bits) {
        let (state, drop_flags) =
            (replace(&mut self.state, State::FINISHED), replace(&mut self.drop_flags, I::NO_BITS));
        let (run, slots) = (self.run, self.get_slots_mut());
        with_context::<I, _, _>(
            promise,
            drop_flags,
            #[inline(always)]
            |context| run(Activation { context, state, is_cancelled, _info: Type::new() }, slots),
        )
    }

    /// The number of the suspension: 0 before the start, and one more than the last after the end.
    pub(super) fn get_suspension_number(&self) -> usize {
        I::STATES.iter().position(|&state| state == self.state).unwrap_or(I::STATES.len())
    }
}

impl<P: Promise, I: SnapshotInfo, S: SlotTree, R: Run<P, I, S>, F> MovableCoroutine<P, I, S, R, F> {
    /// Enters a suspended state. Of `drop_flags`, it keeps only those of the slots that hold a value there (S1).
    #[inline(always)]
    fn suspend(&mut self, state: u16, drop_flags: I::Bits) {
        struct FlagFilter<'f>(u16, &'f [u32], &'f mut [u32]);

        impl SlotVisitor for FlagFilter<'_> {
            type Error = !;

            #[inline(always)]
            unsafe fn visit_slot<T>(&mut self, slot: Slot<T>) -> Result<(), !> {
                if slot.is_present(self.0, self.1) {
                    slot.set_drop_flag(self.2);
                }
                Ok(())
            }
        }

        let (slots, mut kept_flags) = (self.get_slots_mut(), I::NO_BITS);
        let mut filter = FlagFilter(state, drop_flags.as_ref(), kept_flags.as_mut());
        // SAFETY: the tree is this coroutine's.
        let Ok(()) = unsafe { S::visit_slots::<I, _>(slots, 0, &mut filter) };
        (self.state, self.drop_flags) = (state, kept_flags);
    }
}

impl<Y, A, T, const IS_ITERATOR: bool, I, S, R, F> MovableCoroutine<MovablePromise<Y, A, T, IS_ITERATOR>, I, S, R, F>
where
    I: SnapshotInfo,
    S: SlotTree,
    R: Run<MovablePromise<Y, A, T, IS_ITERATOR>, I, S>,
{
    /// Returns what the body has yielded, and what it has returned. It must not be finished.
    #[inline(always)]
    fn run_to_suspension(&mut self, answer: Option<A>) -> (Option<Y>, Option<T>) {
        let promise = MovablePromise::default();
        promise.answer.set(answer);
        let (outcome, promise, drop_flags) = self.activate(promise, false);
        (promise.yielded.into_inner(), outcome.map_err(|state| self.suspend(state, drop_flags)).ok())
    }

    #[inline(always)]
    fn run_to_result(&mut self, answer: Option<A>) -> Resumed<Y, T> {
        match self.run_to_suspension(answer) {
            (_, Some(result)) => Resumed::Complete(result),
            (yielded, None) => Resumed::Yielded(yielded.expect("each suspension yields")),
        }
    }
}

impl<P: Promise, I: SnapshotInfo, S, R: Run<P, I, S>, F> Drop for MovableCoroutine<P, I, S, R, F> {
    #[inline]
    fn drop(&mut self) {
        if self.drop_flags.as_ref().iter().any(|&word| word != 0) {
            let _ = self.activate(P::default(), true);
        }
    }
}

impl<T, I: SnapshotInfo, S: SlotTree, R: Run<MovableGenerator<T>, I, S>, F> Iterator
    for MovableCoroutine<MovableGenerator<T>, I, S, R, F>
{
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        if self.state == State::FINISHED { None } else { self.run_to_suspension(Some(())).0 }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, (self.state == State::FINISHED).then_some(0))
    }
}

impl<P: Promise, I: SnapshotInfo, S, R: Run<P, I, S>, F> FusedIterator for MovableCoroutine<P, I, S, R, F> where
    Self: Iterator
{
}

impl<Y, A, T, I: SnapshotInfo, S: SlotTree, R: Run<MovableTwoWay<Y, A, T>, I, S>, F> Resumable<A>
    for MovableCoroutine<MovableTwoWay<Y, A, T>, I, S, R, F>
{
    type Yield = Y;
    type Return = T;

    #[inline]
    #[track_caller]
    fn start(&mut self) -> Resumed<Y, T> {
        assert_can_start(self);
        self.run_to_result(None)
    }

    #[inline]
    #[track_caller]
    fn resume(&mut self, answer: A) -> Resumed<Y, T> {
        assert_can_resume(self);
        self.run_to_result(Some(answer))
    }

    #[inline]
    fn started(&self) -> bool {
        self.state != State::START
    }

    #[inline]
    fn done(&self) -> bool {
        self.state == State::FINISHED
    }
}

impl<P: Promise, I: SnapshotInfo + Checks<NeedsClone<()>>, S: CloneTree, R: Run<P, I, S>, F> Clone
    for MovableCoroutine<P, I, S, R, F>
{
    #[inline]
    fn clone(&self) -> Self {
        // SAFETY: the tree is this coroutine's.
        let values = unsafe { S::clone_values::<I>(self.get_slots(), 0, self.state, self.drop_flags.as_ref()) };
        Self { slots: MaybeUninit::new(S::from_values(values)), ..*self }
    }
}

/// `count_up { state: 1, line: 12, locals: {total: 3, for@1: 2..4} }`
impl<P: Promise, I: SnapshotInfo + Checks<NeedsDebug<()>>, S: DebugTree, R: Run<P, I, S>, F> Debug
    for MovableCoroutine<P, I, S, R, F>
{
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        struct Printer<'p, 'a, 'b>(u16, &'p [u32], &'p mut DebugMap<'a, 'b>);

        impl DebugVisitor for Printer<'_, '_, '_> {
            type Error = !;

            unsafe fn visit_slot<T: Debug>(&mut self, slot: Slot<T>) -> Result<(), !> {
                if slot.is_present(self.0, self.1) {
                    // SAFETY: the value may be shared (S1, S2).
                    self.2.entry(&format_args!("{}", slot.info.name), unsafe { &*slot.value });
                }
                Ok(())
            }
        }

        let locals = fmt::from_fn(|f| {
            let mut entries = f.debug_map();
            let mut printer = Printer(self.state, self.drop_flags.as_ref(), &mut entries);
            // SAFETY: the tree is this coroutine's.
            let Ok(()) = unsafe { S::visit_slots::<I, _>(self.get_slots(), 0, &mut printer) };
            entries.finish()
        });
        let mut fields = f.debug_struct(I::FUNCTION.name);
        match I::FUNCTION.lines.get(usize::from(self.state)) {
            Some(line) => {
                fields.field("state", &self.get_suspension_number()).field("line", line).field("locals", &locals)
            }
            None => fields.field("done", &true),
        };
        fields.finish()
    }
}

/// For a function that returns a movable coroutine whose promise is a `P`.
pub struct MovableReturnType<P>(Type<P>);

impl<P: Promise> MovableReturnType<P> {
    #[inline(always)]
    pub fn __make_witnesses() -> (Self, Type<P>) {
        (Self(Type::new()), Type::new())
    }

    /// Makes the borrow-check copy the coroutine's marker (G4).
    pub fn check_body<I: SnapshotInfo, S, R: Run<P, I, S>, F: Future<Output = P::Return>>(
        self,
        _: impl FnOnce(ResumeContext<P>) -> F,
    ) -> MovableCoroutine<P, I, S, R, F> {
        unreachable!()
    }
}

impl<P: Promise, L> FrameType<P, (), L> {
    /// Creates an unstarted coroutine. `write_parameters` comes first, so that rustc infers their slots' types from it.
    ///
    /// # Safety
    /// Both closures must maintain G1 to G3, G5 and S1 to S3 for `I`. The function must also return
    /// `check_body` of the borrow-check copy, which determines `F`.
    #[inline(always)]
    pub unsafe fn start_movable<I: SnapshotInfo, S: SlotTree, R, F>(
        &self,
        _: I,
        write_parameters: impl FnOnce(ResumeContext<P>, *mut L, *mut S),
        run: R,
    ) -> MovableCoroutine<P, I, S, R, F>
    where
        R: Copy + FnOnce(Activation<P, I>, *mut S) -> Outcome<P>,
    {
        let (mut coroutine, mut on_stack) = (MovableCoroutine::new_empty(run), MaybeUninit::uninit());
        let write = |context| write_parameters(context, on_stack.as_mut_ptr(), coroutine.get_slots_mut());
        let (_, _, drop_flags) = with_context::<I, _, _>(P::default(), I::NO_BITS, write);
        coroutine.suspend(State::START, drop_flags);
        coroutine
    }
}
