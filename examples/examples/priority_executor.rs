//! An executor that always resumes the most urgent job. A job's priority lives in its promise.

use coro_runtime::{AwaitTransform, Awaiter, Coroutine, Handle, Promise, SuspendAlways, SuspendNever, coro};
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BTreeMap;

struct Job<'a>(Handle<'a, Priority>);

#[derive(Default)]
struct Priority(Cell<u8>);

impl<'a> Coroutine<'a> for Job<'a> {
    type Promise = Priority;

    fn get_return_object(handle: Handle<'a, Priority>) -> Self {
        Job(handle)
    }
}

impl Promise for Priority {
    type Return = ();

    /// A job runs at once to its first yield, which gives its priority.
    fn initial_suspend(&self) -> impl Awaiter {
        SuspendNever
    }

    fn return_value(&self, (): ()) {}

    /// A job that ends has no promise any more, and so no priority.
    fn final_suspend(&self) -> impl Awaiter {
        SuspendNever
    }
}

/// The only thing that a job can await, so a job that is not running is always ready.
struct Yield(u8);

/// Lets every job with a higher or equal priority run first.
fn yield_to_executor(priority: u8) -> Yield {
    Yield(priority)
}

impl AwaitTransform<Yield> for Priority {
    type Awaitable = SuspendAlways;

    fn await_transform(&self, Yield(priority): Yield) -> SuspendAlways {
        self.0.set(priority);
        SuspendAlways
    }
}

#[derive(Default)]
struct Executor<'a> {
    /// Highest priority first, and then in order of arrival.
    ready: BTreeMap<(Reverse<u8>, u64), Job<'a>>,
    arrivals: u64,
}

impl<'a> Executor<'a> {
    fn queue(&mut self, job: Job<'a>) {
        if let Some(Priority(priority)) = job.0.promise() {
            self.arrivals += 1;
            self.ready.insert((Reverse(priority.get()), self.arrivals), job);
        }
    }

    fn run(&mut self) {
        while let Some((_, mut job)) = self.ready.pop_first() {
            job.0.resume();
            self.queue(job);
        }
    }
}

/// Takes a step at each of the priorities.
#[coro]
fn worker<'a>(name: char, priorities: &'a [u8], log: &'a RefCell<Vec<String>>) -> Job<'a> {
    for &priority in priorities {
        yield_to_executor(priority).await;
        log.borrow_mut().push(format!("{name}{priority}"));
    }
}

pub(crate) fn main() {
    let log = RefCell::default();
    let mut executor = Executor::default();
    executor.queue(worker('a', &[1, 9], &log));
    executor.queue(worker('b', &[5, 5, 0], &log));
    executor.queue(worker('c', &[5, 5], &log));
    executor.run();
    println!("{}", log.borrow().join(" "));
    assert_eq!(log.take(), ["b5", "c5", "b5", "c5", "a1", "a9", "b0"]);
}
