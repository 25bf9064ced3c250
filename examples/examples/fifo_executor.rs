//! An executor on the public API: it owns handles, and their wakers queue them in FIFO order.

use coro_runtime::{AwaitAsIs, Awaiter, Coroutine, Handle, Promise, SuspendAlways, SuspendNever, coro};
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::task::{Wake, Waker};

/// A coroutine that waits to be started, and frees itself when it ends.
struct Job<'a>(Handle<'a, Detached>);

#[derive(Default)]
struct Detached;

impl<'a> Coroutine<'a> for Job<'a> {
    type Promise = Detached;

    fn get_return_object(handle: Handle<'a, Detached>) -> Self {
        Job(handle)
    }
}

impl AwaitAsIs for Detached {}

impl Promise for Detached {
    type Return = ();

    fn return_value(&self, (): ()) {}

    fn final_suspend(&self) -> impl Awaiter {
        SuspendNever
    }
}

/// Pauses the job, so that the executor puts it at the back of the queue.
fn yield_to_executor() -> impl Awaiter<Output = ()> {
    SuspendAlways
}

/// Queues the job with this index, from any thread.
struct Requeue(usize, Sender<usize>);

impl Wake for Requeue {
    fn wake(self: Arc<Self>) {
        // The queue is closed only when every job is done.
        let _ = self.1.send(self.0);
    }
}

/// Runs the jobs until all are done, and sleeps while none is ready.
fn run(jobs: Vec<Job<'_>>) {
    let (queue, ready) = channel();
    let with_waker = |(index, Job(handle))| (handle, Waker::from(Arc::new(Requeue(index, queue.clone()))));
    let mut jobs: Vec<_> = jobs.into_iter().enumerate().map(with_waker).collect();
    jobs.iter().for_each(|(_, waker)| waker.wake_by_ref());
    let mut unfinished = jobs.len();
    while unfinished > 0 {
        let (handle, waker) = &mut jobs[ready.recv().unwrap()];
        if !handle.done() && handle.poll(waker).is_ready() {
            if handle.done() { unfinished -= 1 } else { waker.wake_by_ref() }
        }
    }
}

#[coro]
fn worker(name: char, steps: u32, log: &RefCell<Vec<String>>) -> Job<'_> {
    for step in 1..=steps {
        log.borrow_mut().push(format!("{name}{step}"));
        yield_to_executor().await;
    }
}

pub(crate) fn main() {
    let log = RefCell::default();
    run(vec![worker('a', 3, &log), worker('b', 1, &log), worker('c', 2, &log)]);
    println!("{}", log.borrow().join(" "));
    assert_eq!(log.take(), ["a1", "b1", "c1", "a2", "c2", "a3"]);
}
