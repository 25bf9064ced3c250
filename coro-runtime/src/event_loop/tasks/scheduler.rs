//! Polls, wakes and cancels a thread's tasks.

use super::state::TransitionToIdle;
use super::table::{TaskRef, TaskTable};
use crate::budget::Budget;
use crate::event_loop::remote::{LoopId, RemoteQueue, wake_remote_task};
use crate::thread_state::with_state;
use crate::unwind::discard_panic;
use alloc::sync::Arc;
use core::cell::{Cell, RefCell};
use core::mem::{DropGuard, ManuallyDrop};
use core::task::{RawWaker, RawWakerVTable, Waker};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Stopped,
    RealTime,
    Simulation,
}

/// One thread's scheduler. It outlasts a `block_on`, so handles may too.
pub struct Scheduler {
    pub tasks: TaskTable,
    pub mode: Cell<Mode>,
    /// Makes the driver poll for events when this batch ends.
    pub should_poll_events: Cell<bool>,
    id: Cell<LoopId>,
    remote_queue: RefCell<Option<Arc<RemoteQueue>>>,
    /// The address of the task that is being polled, or else zero.
    current_address: Cell<usize>,
    /// That task has woken itself, and is queued when its poll ends.
    is_current_woken: Cell<bool>,
}

std::thread_local! {
    static SCHEDULER: ManuallyDrop<Scheduler> = const {
        ManuallyDrop::new(Scheduler {
            tasks: TaskTable::new(),
            mode: Cell::new(Mode::Stopped),
            should_poll_events: Cell::new(false),
            id: Cell::new(LoopId::NONE),
            remote_queue: RefCell::new(None),
            current_address: Cell::new(0),
            is_current_woken: Cell::new(false),
        })
    };
}

impl Scheduler {
    #[inline(always)]
    pub fn with<R>(action: impl FnOnce(&Self) -> R) -> R {
        with_state(&SCHEDULER, action)
    }

    #[inline(always)]
    pub fn is_running() -> bool {
        !matches!(Self::with(|this| this.mode.get()), Mode::Stopped)
    }

    /// Panics for the function called `caller`, unless this thread's loop is running.
    #[inline(always)]
    #[track_caller]
    pub fn assert_running(caller: &'static str) {
        if !Self::is_running() {
            report_not_running(caller);
        }
    }

    /// `LoopId::NONE` unless the loop is open.
    #[inline(always)]
    pub fn get_id(&self) -> LoopId {
        self.id.get()
    }

    pub fn get_current_index(&self) -> Option<u32> {
        self.id.get().to_task_index(self.current_address.get())
    }

    /// Gives the loop an id and a remote queue, unless it has them.
    pub fn open(&self) -> Arc<RemoteQueue> {
        let register = || {
            let queue = Arc::new(RemoteQueue::new());
            self.id.set(LoopId::register(queue.clone()));
            queue
        };
        self.remote_queue.borrow_mut().get_or_insert_with(register).clone()
    }

    /// Frees all that no handle keeps in use. Keys and wakers are then those of a loop that is gone.
    pub fn close(&self) {
        self.id.replace(LoopId::NONE).unregister();
        self.remote_queue.take();
        self.tasks.free_unused_pages();
    }

    /// Polls an idle task, and returns whether it has ended. No other task may be running.
    #[inline(always)]
    pub fn poll_task(&self, task: TaskRef, budget: &Budget) -> bool {
        let Some(running) = task.start_running() else { unreachable!("only an idle task is polled") };
        budget.reset();
        let address = self.id.get().to_address(task.index);
        self.current_address.set(address);
        running.poll(ManuallyDrop::new(make_waker(core::ptr::without_provenance(address))));
        self.current_address.set(0);
        let is_woken = self.is_current_woken.replace(false);
        match task.state.transition_to_idle() {
            TransitionToIdle::Idle => {
                if is_woken {
                    self.tasks.enqueue(task);
                }
                return false;
            }
            TransitionToIdle::Dropped => self.finish(task),
            TransitionToIdle::Cancelled => self.cancel_without_panic(task),
        }
        true
    }

    /// Drops a task's future now or, if it is running, when its poll ends.
    pub(super) fn cancel(&self, task: TaskRef) {
        let Some(running) = task.start_running() else { return task.state.transition_to_cancelled() };
        let _finish = DropGuard::new((), |()| self.finish(task));
        running.drop_future();
    }

    #[cold]
    fn cancel_without_panic(&self, task: TaskRef) {
        discard_panic(|| self.cancel(task));
    }

    /// Drops every future, those that their destructors spawn too. No task may be running.
    pub fn cancel_all(&self) {
        self.tasks.list_live_tasks().into_iter().for_each(|index| self.tasks.wake(index));
        loop {
            match self.tasks.pop_from_batch() {
                Some(task) => self.cancel_without_panic(task),
                None if self.tasks.begin_batch() => {}
                None => return,
            }
        }
    }

    /// Ends a task whose future has been dropped.
    #[inline(always)]
    fn finish(&self, task: TaskRef) {
        let join_waker = task.join_waker.take();
        task.state.transition_to_finished();
        self.tasks.release_if_vacant(task);
        if let Some(join_waker) = join_waker {
            wake(join_waker);
        }
    }

    #[inline(always)]
    pub(super) fn release_handle(&self, task: TaskRef) {
        task.state.transition_to_detached();
        self.tasks.release_if_vacant(task);
        if self.id.get() == LoopId::NONE {
            // The handle was in a thread-local that was destroyed after the loop had closed.
            self.tasks.free_pages_if_empty();
        }
    }

    /// As `Waker::wake_by_ref`, with no indirect call if the waker is a task's.
    #[inline]
    pub fn wake_by_ref(&self, waker: &Waker) {
        if is_task_waker(waker) { self.wake_address(waker.data().addr()) } else { waker.wake_by_ref() }
    }

    #[inline]
    fn wake_address(&self, address: usize) {
        if address == self.current_address.get() { self.is_current_woken.set(true) } else { self.wake_other(address) }
    }

    #[inline(never)]
    fn wake_other(&self, address: usize) {
        match self.id.get().to_task_index(address) {
            Some(index) => self.tasks.wake(index),
            None => wake_remote_task(address),
        }
    }
}

#[cold]
#[track_caller]
fn report_not_running(caller: &str) -> ! {
    panic!(
        "`{caller}` needs a running event loop, and this thread has none: \
         call it from a coroutine or an `async` block that `coro_runtime::block_on` runs"
    )
}

/// Cloning and dropping are free (T5). A wake after the task has ended does nothing, or polls a later task spuriously.
static VTABLE: RawWakerVTable =
    RawWakerVTable::new(|address| RawWaker::new(address, &VTABLE), wake_task, wake_task, |_| {});

#[inline]
fn wake_task(address: *const ()) {
    Scheduler::with(|this| this.wake_address(address.addr()));
}

#[inline(always)]
fn make_waker(address: *const ()) -> Waker {
    // SAFETY: the functions accept any address (T5), on any thread.
    unsafe { Waker::new(address, &VTABLE) }
}

#[inline(always)]
fn is_task_waker(waker: &Waker) -> bool {
    core::ptr::eq(waker.vtable(), &VTABLE)
}

/// As `Waker::clone`, with no indirect call if the waker is a task's.
#[inline]
pub fn clone_waker(waker: &Waker) -> Waker {
    if is_task_waker(waker) { make_waker(waker.data()) } else { waker.clone() }
}

/// As `Waker::wake`, with no indirect call if the waker is a task's.
#[inline]
pub fn wake(waker: Waker) {
    if is_task_waker(&waker) { wake_task(ManuallyDrop::new(waker).data()) } else { waker.wake() }
}

/// As `drop`, with no indirect call if the waker is a task's.
#[inline]
pub fn drop_waker(waker: Option<Waker>) {
    if waker.as_ref().is_none_or(is_task_waker) {
        core::mem::forget(waker);
    }
}
