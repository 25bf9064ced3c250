//! One task: its future or its outcome, and the state that says which.

use super::payload::Payload;
use super::state::{Outcome, State};
use crate::unwind::discard_panic;
use alloc::boxed::Box;
use core::any::Any;
use core::cell::Cell;
use core::mem::ManuallyDrop;
use core::panic::AssertUnwindSafe;
use core::pin::Pin;
use core::task::{Context, Waker};
use std::panic::catch_unwind;

pub type Panic = Box<dyn Any + Send>;

pub struct Slot {
    vtable: Cell<&'static VTable>,
    pub(super) payload: Payload,
    /// Wakes whoever awaits the handle.
    pub(super) join_waker: Cell<Option<Waker>>,
    pub(super) index: u32,
    pub(super) state: State,
}

/// The operations that depend on the future's type.
struct VTable {
    poll: unsafe fn(&Slot, ManuallyDrop<Waker>),
    drop_future: unsafe fn(&Slot),
    get_type_name: fn() -> &'static str,
}

impl VTable {
    #[inline(always)]
    const fn of<F: Future>() -> &'static Self {
        const { &Self { poll: poll::<F>, drop_future: drop_future::<F>, get_type_name: core::any::type_name::<F> } }
    }
}

impl Slot {
    pub(super) fn new_vacant(index: u32) -> Self {
        let vtable = Cell::new(VTable::of::<core::future::Pending<()>>());
        Self { vtable, payload: Payload::empty(), join_waker: Cell::new(None), index, state: State::new_vacant() }
    }

    /// # Safety
    /// The slot must be vacant with an empty payload (T3), and `future` must be dropped before what it borrows.
    #[inline(always)]
    pub(super) unsafe fn store_future<F: Future>(&self, future: F) {
        // SAFETY: the payload is empty (T3).
        unsafe { self.payload.put(future) };
        self.vtable.set(VTable::of::<F>());
        self.state.transition_to_spawned();
    }

    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.state.is_finished()
    }

    pub fn get_type_name(&self) -> &'static str {
        (self.vtable.get().get_type_name)()
    }

    /// `None` unless the task is idle.
    #[inline(always)]
    pub(super) fn start_running(&self) -> Option<Running<'_>> {
        if self.state.transition_to_running() { Some(Running(self)) } else { None }
    }

    /// Stores `value` if there is a handle to take it.
    ///
    /// # Safety
    /// The payload must be empty, and a `T` must be what `outcome` stands for (T3).
    #[inline]
    unsafe fn store_outcome<T>(&self, outcome: Outcome, value: T) {
        if self.state.has_handle() {
            // SAFETY: the payload is empty (T3).
            unsafe { self.payload.put(value) };
            self.state.set_outcome(outcome);
        } else {
            discard_panic(|| drop(value));
        }
    }

    /// # Safety
    /// `T` must be the output type of the future (T3).
    #[inline]
    pub(super) unsafe fn take_outcome<T>(&self) -> Option<Result<T, Panic>> {
        // SAFETY: the state said what the payload holds (T3), and no longer does.
        unsafe {
            match self.state.take_outcome()? {
                Outcome::Output => Some(Ok(self.payload.take())),
                Outcome::Panic => Some(Err(self.payload.take())),
            }
        }
    }
}

/// The right to poll or drop a live task's future, once (T4). The task is still running afterwards.
pub(super) struct Running<'s>(&'s Slot);

impl Running<'_> {
    /// If the future ends, drops it and stores the outcome for the handle. Never unwinds.
    #[inline(always)]
    pub fn poll(self, waker: ManuallyDrop<Waker>) {
        // SAFETY: the vtable is the future's (T3), and `start_running` made the task running (T4).
        unsafe { (self.0.vtable.get().poll)(self.0, waker) }
    }

    pub fn drop_future(self) {
        // SAFETY: the vtable is the future's (T3), and `start_running` made the task running (T4).
        unsafe { (self.0.vtable.get().drop_future)(self.0) }
    }
}

/// Never unwinds.
///
/// # Safety
/// The slot must hold an `F` (T3), and the caller must have made it running (T4).
unsafe fn poll<F: Future>(slot: &Slot, waker: ManuallyDrop<Waker>) {
    let poll = || {
        // SAFETY: only this call reaches the future (T4), which does not move (T2).
        let future = unsafe { Pin::new_unchecked(&mut *slot.payload.get::<F>()) };
        // SAFETY: the task is still running, and holds its future (T3, T4).
        let _ = future.poll(&mut Context::from_waker(&waker)).map(|output| unsafe { complete::<F>(slot, output) });
    };
    if let Err(panic) = catch_unwind(AssertUnwindSafe(poll)) {
        // SAFETY: the task is still running (T4), and `complete` panics only before it stores the output.
        unsafe { fail(slot, panic) }
    }
}

/// # Safety
/// The slot must hold an `F` (T3), and the caller must have made it running (T4).
#[inline(never)]
unsafe fn complete<F: Future>(slot: &Slot, output: F::Output) {
    // SAFETY: the payload is empty once the future has been dropped (T3).
    unsafe {
        drop_future::<F>(slot);
        slot.store_outcome(Outcome::Output, output);
    }
}

/// # Safety
/// The slot must hold no outcome (T3), and the caller must have made it running (T4).
#[cold]
unsafe fn fail(slot: &Slot, panic: Panic) {
    if slot.state.is_live() {
        // SAFETY: a live task holds the future of its vtable (T3).
        discard_panic(|| unsafe { (slot.vtable.get().drop_future)(slot) });
    }
    // SAFETY: the future has been dropped (T3).
    unsafe { slot.store_outcome::<Panic>(Outcome::Panic, panic) }
}

/// # Safety
/// The slot must hold an `F` (T3), and the caller must have made it running (T4).
#[inline]
unsafe fn drop_future<F>(slot: &Slot) {
    slot.state.transition_to_dropping();
    // SAFETY: only this call reaches the future (T4).
    unsafe { slot.payload.clear::<F>() }
}
