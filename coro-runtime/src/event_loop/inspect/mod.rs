//! Shows where each coroutine waits.
//!
//! Nothing is recorded until a backtrace is asked for. The loop then gives the task one extra poll,
//! which every future must allow, and records each coroutine that the poll reaches. So it sees through
//! timeouts, joins, `async` blocks and `select!`. A task that was ready runs on to its next suspension.
//!
//! ```
//! use coro_runtime::{block_on, coro, inspect, sleep, spawn};
//! use std::time::Duration;
//!
//! #[coro]
//! async fn stuck() { sleep(Duration::MAX).await }
//!
//! #[coro]
//! async fn report() -> String {
//!     spawn(stuck());
//!     inspect::dump().await.to_string()
//! }
//!
//! assert!(block_on(report()).contains("stuck, state 1, at "));
//! ```

mod report;

use super::tasks::{JoinHandle, Scheduler};
use crate::budget::Budget;
use crate::callback::{Completer, make_completer};
use crate::recorder;
pub use crate::recorder::{Chain, Frame};
use crate::thread_state::with_state;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::mem::ManuallyDrop;
pub use report::{Backtrace, Dump};

/// Returns the backtraces of all the tasks on this thread's loop. The [module](self) has an example.
///
/// # Panics
/// If it is polled with no loop running on the thread.
pub async fn dump() -> Dump {
    request_dump("dump", |_| None).await
}

/// Returns the backtrace of the task that awaits it.
///
/// ```
/// use coro_runtime::{block_on, coro, inspect};
///
/// #[coro]
/// async fn here() -> inspect::Backtrace { inspect::backtrace().await }
///
/// assert_eq!(block_on(here()).chains[0].frames[0].function, "here");
/// ```
///
/// # Panics
/// If it is polled with no loop running on the thread.
pub async fn backtrace() -> Backtrace {
    let mut dump = request_dump("backtrace", Scheduler::get_current_index).await;
    dump.tasks.pop().expect("a task that awaits its own backtrace has not finished")
}

impl<T> JoinHandle<T> {
    /// Returns the task's backtrace, or `None` if it has finished.
    ///
    /// ```
    /// use coro_runtime::{block_on, coro, spawn};
    ///
    /// #[coro]
    /// async fn stuck() { std::future::pending().await }
    ///
    /// let backtrace = block_on(async { spawn(stuck()).backtrace().await }).unwrap();
    /// assert_eq!(backtrace.chains[0].frames[0].function, "stuck");
    /// ```
    pub async fn backtrace(&self) -> Option<Backtrace> {
        request_dump("backtrace", |_| Some(self.id())).await.tasks.pop()
    }
}

struct Request {
    /// `None` requests the backtraces of all tasks.
    task_index: Option<u32>,
    reply: Completer<Dump>,
}

std::thread_local! {
    /// Empty unless the loop is running.
    static REQUESTS: ManuallyDrop<RefCell<Vec<Request>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

async fn request_dump(caller: &'static str, select_task: impl Fn(&Scheduler) -> Option<u32>) -> Dump {
    // A request is abandoned if its loop ends. This future may then be polled by another.
    loop {
        Scheduler::assert_running(caller);
        let (reply, dump) = make_completer();
        Scheduler::with(|scheduler| {
            let request = Request { task_index: select_task(scheduler), reply };
            with_state(&REQUESTS, |requests| requests.borrow_mut().push(request));
            scheduler.should_poll_events.set(true);
        });
        if let Ok(dump) = dump.await {
            return dump;
        }
    }
}

#[inline]
pub(super) fn has_requests() -> bool {
    with_state(&REQUESTS, |requests| !requests.borrow().is_empty())
}

pub(super) fn abandon_requests() {
    drop(with_state(&REQUESTS, RefCell::take));
}

/// No task may be running, here and below.
#[cold]
pub(super) fn answer_requests() {
    let answer = |Request { task_index, reply }| (task_index.map_or_else(dump_tasks, |index| trace([index])), reply);
    let requests = with_state(&REQUESTS, RefCell::take).into_iter().filter(|request| !request.reply.is_cancelled());
    // The replies come last, so that no extra poll finds one and makes another request.
    let answers: Vec<_> = requests.map(answer).collect();
    answers.into_iter().for_each(|(dump, reply)| reply.complete(dump));
}

pub(super) fn dump_tasks() -> Dump {
    trace(Scheduler::with(|scheduler| scheduler.tasks.list_live_tasks()))
}

fn trace(task_indices: impl IntoIterator<Item = u32>) -> Dump {
    Scheduler::with(|scheduler| {
        let trace_task = |index| {
            let task = scheduler.tasks.get(index).filter(|task| !task.is_finished())?;
            let mut has_ended = false;
            let chains = recorder::collect(|| has_ended = Budget::with(|budget| scheduler.poll_task(task, budget)));
            (!has_ended).then(|| Backtrace { task: index, future: task.get_type_name(), chains })
        };
        Dump { tasks: task_indices.into_iter().filter_map(trace_task).collect() }
    })
}
