//! A coroutine type of your own, which uses every promise hook.
//!
//! A `Job` starts when it is called, reports its progress by `co_yield!`, pays for its work by
//! awaiting a `Cost`, and pauses when its fuel runs out. A panic becomes its outcome.

use coro_runtime::allocator::FixedBuffer;
use coro_runtime::{
    AwaitTransform, Awaiter, Caller, Coroutine, Handle, Promise, Suspend, SuspendAlways, SuspendNever, YieldValue, coro,
};
use std::alloc::Allocator;
use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::pin::Pin;

/// The fuel that a job gets for each turn.
const RATION: u32 = 10;

struct Job<'a>(Handle<'a, Meter>);

/// The promise. Hooks take `&self`, so its state is in cells.
#[derive(Default)]
struct Meter {
    spent: Cell<u32>,
    reports: RefCell<Vec<String>>,
    outcome: OnceCell<Result<u32, String>>,
}

impl<'a> Coroutine<'a> for Job<'a> {
    type Promise = Meter;

    fn get_return_object(handle: Handle<'a, Meter>) -> Self {
        Job(handle)
    }
}

impl Promise for Meter {
    type Return = u32;

    /// Starts the body at once.
    fn initial_suspend(&self) -> impl Awaiter {
        SuspendNever
    }

    fn return_value(&self, value: u32) {
        self.outcome.get_or_init(|| Ok(value));
    }

    fn unhandled_exception(&self, panic: Box<dyn Any + Send>) {
        self.outcome.get_or_init(|| Err(panic.downcast::<String>().map_or("a panic".into(), |message| *message)));
    }

    /// Keeps the frame, so that the outcome can be read.
    fn final_suspend(&self) -> impl Awaiter {
        SuspendAlways
    }

    fn allocator() -> impl Allocator + Send + 'static {
        static FRAMES: FixedBuffer<4096> = FixedBuffer::new();
        &FRAMES
    }
}

impl YieldValue<String> for Meter {
    type Output = ();

    /// Keeps the report, and lets the job go on.
    fn yield_value(&self, report: String) -> impl Awaiter<Output = ()> {
        self.reports.borrow_mut().push(report);
        SuspendNever
    }
}

/// The only thing that a job can await.
struct Cost(u32);

impl AwaitTransform<Cost> for Meter {
    type Awaitable = Refuel;

    fn await_transform(&self, Cost(cost): Cost) -> Refuel {
        let before = self.spent.replace(self.spent.get() + cost);
        Refuel { needed: before / RATION != self.spent.get() / RATION }
    }
}

struct Refuel {
    needed: bool,
}

impl Awaiter for Refuel {
    type Output = ();

    fn await_ready(self: Pin<&mut Self>) -> bool {
        !self.needed
    }

    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_> {
        Suspend::Yes
    }

    fn await_resume(self: Pin<&mut Self>) {}
}

impl Job<'_> {
    fn meter(&self) -> &Meter {
        self.0.promise().expect("the final suspension keeps the promise")
    }

    fn finish(&mut self) -> Result<u32, String> {
        while !self.0.done() {
            self.0.resume();
        }
        self.meter().outcome.get().expect("a job that is done has an outcome").clone()
    }
}

#[coro]
fn add_up<'a>(words: &'a [&'a str]) -> Job<'a> {
    let mut total = 0;
    for word in words {
        Cost(4).await;
        total += word.parse::<u32>().unwrap_or_else(|_| panic!("{word} is not a number"));
        co_yield!(format!("{total} so far"));
    }
    total
}

pub(crate) fn main() {
    let mut job = add_up(&["1", "2", "3", "4"]);
    println!("before any resume: {:?}", job.meter().reports.borrow());
    assert_eq!(*job.meter().reports.borrow(), ["1 so far", "3 so far"]);
    assert_eq!(job.finish(), Ok(10));
    println!("after the last: {:?}", job.meter().reports.borrow());

    let failed = add_up(&["1", "two"]).finish();
    println!("a job that panicked: {failed:?}");
    assert_eq!(failed, Err("two is not a number".into()));
}
