//! Runs the loop: polls the ready tasks, and waits for events when there are none.

#[cfg(feature = "net")]
use super::net::reactor;
use super::remote::{Message, RemoteQueue};
use super::tasks::{Mode, Scheduler, Slot, run_scoped};
use super::time::timers;
use super::{blocking, inspect};
use crate::budget::Budget;
use crate::join::reset_poll_order;
use alloc::sync::Arc;
use core::time::Duration;

/// The most task polls between two polls of the timers, the sockets and the remote queue.
const EVENT_INTERVAL: usize = 64;

/// Runs `main`, and the tasks that it spawns, on this thread until `main` finishes. The tasks that
/// remain are then dropped.
///
/// ```
/// use coro_runtime::{block_on, coro};
///
/// #[coro]
/// async fn answer() -> u32 { 42 }
///
/// assert_eq!(block_on(answer()), 42);
/// ```
///
/// # Panics
/// If `main` panics, or if this thread's loop is already running.
#[track_caller]
pub fn block_on<F: IntoFuture>(main: F) -> F::Output {
    run(main, Mode::RealTime, run_in_real_time)
}

fn run_in_real_time(driver: &Driver<'_>, main: &Slot) {
    while !driver.poll_tasks(main) {
        driver.poll_events(if driver.is_idle() { timers::get_next_timeout() } else { Some(Duration::ZERO) });
    }
}

/// Starts the loop and spawns `main`. `drive` must return once that task has finished.
#[track_caller]
pub(super) fn run<F: IntoFuture>(main: F, mode: Mode, drive: impl FnOnce(&Driver<'_>, &Slot)) -> F::Output {
    assert!(
        !Scheduler::is_running(),
        "this thread's event loop is already running, and a nested `block_on` or `simulate` would stall it: \
         use `.await` instead, or move the call into `spawn_blocking`"
    );
    let outcome = Scheduler::with(|scheduler| {
        let driver = Driver::start(scheduler, mode);
        run_scoped(main.into_future(), |main| drive(&driver, main))
    });
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A loop that is running. Dropping it drops the tasks.
pub(super) struct Driver<'s> {
    pub scheduler: &'s Scheduler,
    remote_queue: Arc<RemoteQueue>,
}

impl<'s> Driver<'s> {
    fn start(scheduler: &'s Scheduler, mode: Mode) -> Self {
        let driver = Self { scheduler, remote_queue: scheduler.open() };
        driver.handle_messages();
        scheduler.mode.set(mode);
        Budget::with(|budget| budget.set_enforced(true));
        reset_poll_order();
        if mode == Mode::Simulation {
            timers::start_virtual_time();
            // Task ids then do not depend on earlier runs.
            scheduler.tasks.free_unused_pages();
        }
        driver
    }

    /// Polls ready tasks until it is time to poll for events. Returns whether `main` has finished.
    pub fn poll_tasks(&self, main: &Slot) -> bool {
        let scheduler = self.scheduler;
        Budget::with(|budget| {
            let has_yielded = || budget.take_forced_yield() | scheduler.should_poll_events.replace(false);
            let mut poll_count = 0;
            while poll_count < EVENT_INTERVAL {
                match scheduler.tasks.pop_from_batch() {
                    Some(task) if scheduler.poll_task(task, budget) && main.is_finished() => return true,
                    Some(_) => poll_count += 1,
                    None if !has_yielded() && scheduler.tasks.begin_batch() => {}
                    None => break,
                }
            }
            if inspect::has_requests() {
                inspect::answer_requests();
            }
            main.is_finished()
        })
    }

    pub fn is_idle(&self) -> bool {
        !(self.scheduler.tasks.has_ready_tasks() || inspect::has_requests())
    }

    /// Wakes the tasks whose sockets, timers or wakers are ready. Blocks for a socket or a message for at most `timeout`.
    pub fn poll_events(&self, timeout: Option<Duration>) {
        self.scheduler.tasks.shrink();
        let timeout = if self.remote_queue.has_messages() { Some(Duration::ZERO) } else { timeout };
        if timeout != Some(Duration::ZERO) {
            self.scheduler.tasks.free_retained_page();
        }
        #[cfg(feature = "net")]
        let has_waited = reactor::poll_events(timeout);
        #[cfg(not(feature = "net"))]
        let has_waited = false;
        if !has_waited && timeout != Some(Duration::ZERO) {
            self.remote_queue.wait(timeout);
        }
        self.handle_messages();
        timers::fire_due();
    }

    fn handle_messages(&self) {
        for message in self.remote_queue.take_messages() {
            match message {
                Message::WakeTask(index) => self.scheduler.tasks.wake(index),
                Message::ReleaseTimer(index) => timers::release(index),
                Message::WakeAndReleaseTimer(index) => timers::wake_and_release(index),
                #[cfg(feature = "net")]
                Message::ReleaseSocket(index) => reactor::release(index),
                #[cfg(feature = "net")]
                Message::WakeReaders(index) => reactor::wake_readers(index),
            }
        }
    }
}

impl Drop for Driver<'_> {
    fn drop(&mut self) {
        let scheduler = self.scheduler;
        scheduler.cancel_all();
        Budget::with(|budget| budget.set_enforced(false));
        if scheduler.mode.replace(Mode::Stopped) == Mode::Simulation {
            crate::clock::set_virtual_time(None);
        }
        blocking::defer_exit_until_jobs_finish();
        self.handle_messages();
        // A future that outlives this run, such as a join's child, must be polled again to register with its next loop.
        inspect::abandon_requests();
        timers::wake_all();
        #[cfg(feature = "net")]
        {
            reactor::wake_all();
            reactor::close_if_unused();
        }
        scheduler.tasks.shrink();
        if THREAD_EXIT_GUARD.try_with(|_| ()).is_err() {
            // This run was in a thread-local's destructor, later than the guard's.
            close_loop();
        }
    }
}

/// Closes the loop when its thread ends. The tables have no destructors themselves, so reaching them needs no check.
struct ThreadExitGuard;

std::thread_local! {
    static THREAD_EXIT_GUARD: ThreadExitGuard = const { ThreadExitGuard };
}

impl Drop for ThreadExitGuard {
    fn drop(&mut self) {
        // The loop is running only if a task has called `process::exit`.
        if !Scheduler::is_running() {
            close_loop();
        }
    }
}

fn close_loop() {
    Scheduler::with(Scheduler::close);
    timers::close();
    #[cfg(feature = "net")]
    reactor::close();
}
