//! Runs a chain of frames in constant time and stack, however deep it is.

use super::{FrameRef, Owner, StackBase, Step, VTable, Why};
use core::hint::cold_path;
use core::mem::DropGuard;
use core::task::{Context, Waker};

/// One turn of one frame: from its resumption to its next suspension.
pub struct Turn<'t> {
    pub(crate) frame: FrameRef,
    pub(crate) waker: &'t Waker,
    pub(crate) stack_base: StackBase,
}

/// A child that is about to run. Where its header was just written, reading it at once lets the
/// optimiser make the call a direct one.
#[derive(Clone, Copy)]
pub struct Callee {
    frame: FrameRef,
    leaf: FrameRef,
    vtable: &'static VTable,
}

impl Callee {
    #[inline(always)]
    pub(crate) fn of(owner: &Owner) -> Self {
        Self { frame: **owner, leaf: owner.link.get(), vtable: owner.vtable }
    }

    #[inline(always)]
    pub(crate) fn has_type_of(self, other: Self) -> bool {
        core::ptr::eq(self.vtable, other.vtable)
    }

    /// # Safety
    /// The child must have finished, and this takes the place of dropping its owner (F1, F5).
    #[inline(always)]
    pub(crate) unsafe fn destroy(self) {
        // SAFETY: the caller's conditions.
        unsafe { (self.vtable.destroy)(self.frame) }
    }
}

impl<'t> Turn<'t> {
    /// What this frame polls a future with.
    #[inline(always)]
    pub(crate) fn context(&self) -> Context<'t> {
        Context::from_waker(self.waker)
    }

    /// Resumes unwinding, if this frame was resumed because its child panicked.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn raise_child_panic(&self) {
        #[cold]
        fn raise() -> ! {
            let payload = CHILD_PANIC.with(|payload| payload.take());
            std::panic::resume_unwind(payload.expect("`deliver` stores the payload before it resumes the parent"))
        }
        if self.stack_base == StackBase::RAISE_CHILD_PANIC {
            raise()
        }
    }

    /// Suspends this frame with no child.
    #[inline(always)]
    pub(crate) fn suspend<T>(&self, why: Why) -> Result<T, Step> {
        Err(self.frame.step(why))
    }

    /// Makes the root `child` this frame's child, for the trampoline to run.
    #[inline]
    pub(crate) fn link(&self, child: FrameRef) -> Step {
        child.link.replace(self.frame).step(Why::Linked)
    }

    /// Runs a child, and links it to this frame unless it finishes.
    ///
    /// # Safety
    /// This frame must hold the child's owner (F1). After an `Err`, it must suspend with that step
    /// and keep the owner until its next turn (F3).
    #[inline(always)]
    pub(crate) unsafe fn call(&mut self, Callee { frame: child, leaf, vtable }: Callee) -> Result<(), Step> {
        if self.stack_base.is_exhausted() || leaf != child {
            cold_path();
            return if child.finished() { Ok(()) } else { Err(self.link(child)) };
        }
        // SAFETY: this frame has the owner's rights (F1), and the child is its own leaf (F4).
        let step = unsafe { (vtable.resume)(child, self.waker, self.stack_base) };
        if step.why() == Why::Finished {
            return Ok(());
        }
        child.link.set(self.frame);
        Err(step)
    }
}

#[cfg(feature = "std")]
type PanicPayload = alloc::boxed::Box<dyn core::any::Any + Send>;

#[cfg(feature = "std")]
std::thread_local! {
    /// Passes a payload from `deliver` to `raise_child_panic`. It is empty otherwise, so it needs no destructor.
    static CHILD_PANIC: core::mem::ManuallyDrop<core::cell::Cell<Option<PanicPayload>>> =
        const { core::mem::ManuallyDrop::new(core::cell::Cell::new(None)) };
}

/// Why a root's leaf most often stops.
#[derive(Clone, Copy)]
pub enum Usual {
    Wait,
    Pause,
    /// A pause, in a chain that has no transfers.
    Yield,
}

/// Runs the leaf of `root` until the root finishes, or the leaf pauses or waits, and gives `then` the
/// reason and the leaf. It is fastest when the same leaf stops again, for the `usual` reason.
///
/// # Safety
/// The caller must have the rights of the owner of `root` (F1).
#[inline(always)]
pub(super) unsafe fn run<R>(root: FrameRef, waker: &Waker, usual: Usual, then: impl FnOnce(Why, FrameRef) -> R) -> R {
    let leaf = root.link.get();
    // SAFETY: `leaf` is the root's leaf (F4).
    let mut step = unsafe { catching(root, waker, || (leaf.vtable.resume)(leaf, waker, StackBase::get_current())) };
    let why = if let Usual::Wait = usual { Why::Waiting } else { Why::Paused };
    if step == leaf.step(why) && !(matches!(usual, Usual::Pause) && leaf.transferred.get()) {
        return then(why, leaf);
    }
    cold_path();
    if step == root.step(Why::Finished) {
        return then(Why::Finished, root);
    }
    // SAFETY: the step is the one that was just made.
    step = unsafe { follow(root, step, waker) };
    then(step.why(), step.leaf())
}

/// As [`run`], but `resume_root` replaces the root's vtable. A panic of the root is not caught.
///
/// # Safety
/// As for [`run`]. `resume_root` must do what the root's `resume` does. The root must not be the target of a
/// transfer, and its promise must let a panic continue.
#[inline(always)]
pub(super) unsafe fn run_static<R>(
    root: FrameRef,
    waker: &Waker,
    resume_root: impl FnOnce() -> Step,
    then: impl FnOnce(Why, FrameRef) -> R,
) -> R {
    let mut step = root.link.get().step(Why::Linked);
    if root.link.get() == root {
        // SAFETY: the root is its own leaf (F4).
        step = unsafe { unwinding(root, resume_root) };
        if step == root.step(Why::Paused) {
            return then(Why::Paused, root);
        } else if step == root.step(Why::Waiting) {
            return then(Why::Waiting, root);
        } else if step == root.step(Why::Finished) {
            return then(Why::Finished, root);
        }
    }
    cold_path();
    // SAFETY: the step is the root's, or makes `follow` resume the leaf (F4).
    step = unsafe { follow(root, step, waker) };
    then(step.why(), step.leaf())
}

/// Follows the chain as it grows and shrinks, until a step stops it.
///
/// # Safety
/// As for [`run`], and `step` must be the last that the chain made.
#[inline(never)]
unsafe fn follow(root: FrameRef, step: Step, waker: &Waker) -> Step {
    // SAFETY: the caller's conditions.
    unsafe { catching(root, waker, || follow_unguarded(root, step, waker)) }
}

/// # Safety
/// As for [`follow`], and it must be called inside [`unwinding`].
#[inline(always)]
unsafe fn follow_unguarded(root: FrameRef, mut step: Step, waker: &Waker) -> Step {
    loop {
        let came_back = match step.why() {
            Why::Finished => step.leaf() != root,
            Why::Paused => step.leaf().transferred.get(),
            Why::Waiting | Why::Linked => false,
        };
        let leaf = if came_back { unlink(step.leaf()) } else { step.leaf() };
        root.link.set(leaf);
        if !came_back && step.why() != Why::Linked {
            return step;
        }
        // SAFETY: `leaf` is the root's leaf (F4).
        step = unsafe { (leaf.vtable.resume)(leaf, waker, StackBase::get_current()) };
    }
}

/// Makes a leaf a root again, and gives its parent.
#[inline]
fn unlink(leaf: FrameRef) -> FrameRef {
    leaf.transferred.set(false);
    leaf.link.replace(leaf)
}

/// Calls `turn`. If it panics, cancels the frames whose bodies the panic passes through while it
/// is still unwinding, so that their guards see it.
///
/// # Safety
/// As for [`run`].
#[inline(always)]
unsafe fn unwinding(root: FrameRef, turn: impl FnOnce() -> Step) -> Step {
    let guard = DropGuard::new((), |()| {
        // SAFETY: the caller has the owner's rights (F1).
        unsafe { cancel_to_catcher(root) }
    });
    let step = turn();
    DropGuard::dismiss(guard);
    step
}

/// Cancels frames from the leaf up to the first that must see a panic, which is left as the leaf.
/// The root, or a frame that was transferred to, is cancelled too, and its promise sees the panic.
/// A parent that waits in an `async` block is left suspended, since rustc may drop its values in
/// another order on unwinding than on cancellation.
///
/// # Safety
/// As for [`run`].
#[cold]
unsafe fn cancel_to_catcher(root: FrameRef) {
    let mut catcher = root.link.get();
    while catcher != root && !(cfg!(feature = "std") && catcher.transferred.get()) {
        catcher = catcher.link.get();
        #[cfg(feature = "std")]
        if (catcher.vtable.is_in_async_block)(catcher.state.get()) {
            // SAFETY: `catcher` is in the chain.
            return unsafe { cancel_up_to(root, catcher) };
        }
    }
    // SAFETY: `catcher` is in the chain, and is cancelled after the frames below it (F4).
    unsafe {
        cancel_up_to(root, catcher);
        (catcher.vtable.cancel)(catcher);
    }
}

/// Cancels and unlinks frames, leaf first, until `top` is the leaf. Goes on if a destructor panics.
///
/// # Safety
/// As for [`run`], and `top` must be in the chain.
pub(super) unsafe fn cancel_up_to(root: FrameRef, top: FrameRef) {
    while root.link.get() != top {
        let leaf = root.link.get();
        root.link.set(unlink(leaf));
        // SAFETY: the chain is still well formed (F3).
        let rest = DropGuard::new((), |()| unsafe { cancel_up_to(root, top) });
        // SAFETY: `leaf` has no child (F4), and its parent keeps it allocated (F3).
        unsafe { (leaf.vtable.cancel)(leaf) };
        DropGuard::dismiss(rest);
    }
}

/// Calls `turn`, and gives its panic to a promise. The chain then runs on until a step stops it.
///
/// # Safety
/// As for [`run`].
#[inline(always)]
#[cfg_attr(not(feature = "std"), expect(unused_variables))]
unsafe fn catching(root: FrameRef, waker: &Waker, turn: impl FnOnce() -> Step) -> Step {
    // SAFETY: the caller has the owner's rights (F1), and `unwinding` leaves the catcher as the leaf.
    unsafe {
        #[cfg(not(feature = "std"))]
        return unwinding(root, turn);
        #[cfg(feature = "std")]
        match caught(root, || report_on_unwind(root, turn)) {
            Ok(step) => step,
            Err(panic) => deliver(root, panic, waker),
        }
    }
}

/// Raises a panic in the leaf, or gives it to the leaf's promise if the leaf is finished. If that raises it again, it goes to the next catcher up.
/// If not, the chain runs on until a step stops it.
///
/// # Safety
/// As for [`run`], and [`cancel_to_catcher`] must have chosen the leaf.
#[cfg(feature = "std")]
#[cold]
unsafe fn deliver(root: FrameRef, mut panic: PanicPayload, waker: &Waker) -> Step {
    loop {
        let frame = root.link.get();
        if !frame.finished() {
            CHILD_PANIC.with(|payload| payload.set(Some(panic)));
            // SAFETY: the frame is the leaf (F4), and the caller has the owner's rights (F1).
            let result = unsafe { caught(root, || (frame.vtable.resume)(frame, waker, StackBase::RAISE_CHILD_PANIC)) };
            panic = result.err().expect("the suspension that linked the child raises its panic");
            continue;
        }
        // SAFETY: the frame is finished, and the caller has the owner's rights (F1).
        let hook = || unsafe { (frame.vtable.panicked)(frame, panic) };
        let outcome = if frame == root {
            Ok(hook())
        } else {
            let parent = unlink(frame);
            root.link.set(parent);
            // SAFETY: the frame is out of the chain while the hook runs, so a panic goes on from its parent (F4, F5).
            unsafe { caught(root, hook) }.inspect(|_| {
                frame.link.set(parent);
                frame.transferred.set(true);
            })
        };
        // SAFETY: the step is the one that was just made.
        let follow = |step| unsafe { caught(root, || report_on_unwind(root, || follow_unguarded(root, step, waker))) };
        match outcome.and_then(follow) {
            Ok(step) => return step,
            Err(again) => panic = again,
        }
    }
}

/// # Safety
/// As for [`run`].
#[cfg(feature = "std")]
#[inline(always)]
unsafe fn caught(root: FrameRef, turn: impl FnOnce() -> Step) -> std::thread::Result<Step> {
    // SAFETY: the caller's conditions are those of `unwinding` (F1).
    std::panic::catch_unwind(core::panic::AssertUnwindSafe(|| unsafe { unwinding(root, turn) }))
}

/// Calls `turn`, in which a new panic may start. If one does, prints the chain before it is cancelled.
#[cfg(feature = "std")]
#[inline(always)]
fn report_on_unwind(root: FrameRef, turn: impl FnOnce() -> Step) -> Step {
    let guard = DropGuard::new(root, crate::recorder::print_awaiting_frames);
    let step = turn();
    DropGuard::dismiss(guard);
    step
}
