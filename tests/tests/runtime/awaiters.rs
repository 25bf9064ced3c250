//! The awaiter protocol, and resumers. Transfers are in `transfer`.

use crate::support::{Gate, Guard, Manual, Wakes, log, logged, panic_of, poll, raise};
use coro_runtime::{Awaiter, Caller, IntoAwaiter, Suspend, SuspendAlways, SuspendNever, Task, block_on, coro};
use std::pin::Pin;
use std::task::Poll;

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Ready,
    Decline,
    Pause,
    ResumeAtOnce,
    Panic,
}

struct Scripted(Plan, #[expect(dead_code, reason = "it logs the drop")] Guard);

impl IntoAwaiter for Plan {
    type Awaiter = Scripted;

    fn into_awaiter(self) -> Scripted {
        Scripted(self, Guard("awaiter"))
    }
}

impl Awaiter for Scripted {
    type Output = u32;

    fn await_ready(self: Pin<&mut Self>) -> bool {
        log("ready?");
        self.0 == Plan::Ready
    }

    fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
        log("suspend");
        match self.0 {
            Plan::Ready | Plan::Decline => return Suspend::No,
            Plan::Pause => {}
            Plan::ResumeAtOnce => caller.resumer().resume(),
            Plan::Panic => raise(2),
        }
        Suspend::Yes
    }

    fn await_resume(self: Pin<&mut Self>) -> u32 {
        log("resume");
        6
    }
}

#[coro]
fn follows(plan: Plan) -> Manual<'static> {
    let _local = Guard("local");
    plan.await
}

/// Starts `follows`, and gives it with what it logged.
fn started(plan: Plan) -> (Manual<'static>, String) {
    let mut manual = follows(plan);
    manual.0.resume();
    (manual, logged())
}

#[test]
fn a_ready_awaiter_is_not_asked_to_suspend() {
    let (manual, events) = started(Plan::Ready);
    assert_eq!((events.as_str(), manual.latest()), ("ready?, resume, drop awaiter, drop local", 6));
}

#[test]
fn an_awaiter_may_decline_to_suspend() {
    assert_eq!(started(Plan::Decline).1, "ready?, suspend, resume, drop awaiter, drop local");
}

#[test]
fn a_suspended_awaiter_gives_its_result_at_the_next_resume() {
    let (mut manual, events) = started(Plan::Pause);
    assert_eq!(events, "ready?, suspend");
    manual.0.resume();
    assert_eq!((logged().as_str(), manual.latest()), ("resume, drop awaiter, drop local", 6));
}

#[test]
fn a_cancelled_awaiter_is_dropped_and_not_resumed() {
    drop(started(Plan::Pause));
    assert_eq!(logged(), "drop awaiter, drop local");
}

#[test]
fn a_resumer_may_fire_inside_await_suspend() {
    assert_eq!(started(Plan::ResumeAtOnce).1, "ready?, suspend, resume, drop awaiter, drop local");
}

#[test]
fn a_panic_in_an_awaiter_unwinds_the_body() {
    let Manual(mut handle) = follows(Plan::Panic);
    assert_eq!(panic_of::<u32, _>(|| handle.resume()), 2);
    assert_eq!(logged(), "ready?, suspend, unwind awaiter, unwind local");
    assert!(handle.done());
}

#[test]
fn a_task_that_pauses_asks_to_be_polled_again() {
    #[coro]
    async fn pauses() {
        SuspendNever.await;
        SuspendAlways.await;
    }
    let (mut task, (wakes, waker)) = (pauses(), Wakes::with_waker());
    assert_eq!((poll(&mut task, &waker), wakes.count()), (Poll::Pending, 1));
    assert_eq!((poll(&mut task, &waker), wakes.count()), (Poll::Ready(()), 1));
}

#[coro]
fn passes_twice(gate: &Gate) -> Task<'_, ()> {
    gate.await;
    log("first");
    gate.await;
    log("second");
}

#[test]
fn a_poll_passes_only_a_resumer_that_has_fired() {
    let (gate, (wakes, waker)) = (Gate::default(), Wakes::with_waker());
    let mut task = passes_twice(&gate);
    for _ in 0..3 {
        assert!(poll(&mut task, &waker).is_pending());
    }
    assert_eq!((logged().as_str(), wakes.count()), ("", 0));
    gate.resumer().resume();
    assert!(poll(&mut task, &waker).is_pending());
    assert_eq!((logged().as_str(), wakes.count()), ("first", 1));
}

#[test]
fn a_resumer_wakes_the_waker_of_the_last_poll() {
    let (gate, (old, old_waker), (new, new_waker)) = (Gate::default(), Wakes::with_waker(), Wakes::with_waker());
    let mut task = passes_twice(&gate);
    assert!(poll(&mut task, &old_waker).is_pending() && poll(&mut task, &new_waker).is_pending());
    gate.resumer().resume();
    assert_eq!((old.count(), new.count()), (0, 1));
}

#[test]
fn a_resumer_used_twice_does_not_end_a_later_suspension() {
    let (gate, (wakes, waker)) = (Gate::default(), Wakes::with_waker());
    let mut task = passes_twice(&gate);
    assert!(poll(&mut task, &waker).is_pending());
    let first = gate.resumer();
    for _ in 0..3 {
        first.resume();
        assert!(poll(&mut task, &waker).is_pending());
    }
    assert_eq!((logged().as_str(), wakes.count()), ("first", 1));
}

#[test]
fn a_resumer_does_nothing_once_its_coroutine_is_gone() {
    let (gate, (wakes, waker)) = (Gate::default(), Wakes::with_waker());
    assert!(poll(&mut passes_twice(&gate), &waker).is_pending());
    let late = gate.resumer();
    // This one has the same frame, if frames are pooled.
    let mut next = passes_twice(&gate);
    assert!(poll(&mut next, &waker).is_pending());
    late.resume();
    assert!(poll(&mut next, &waker).is_pending());
    assert_eq!((logged().as_str(), wakes.count()), ("", 0));
}

#[test]
fn a_handle_resumes_past_a_resumer_that_has_not_fired() {
    #[coro]
    fn outer(gate: &Gate) -> Manual<'_> {
        passes_twice(gate).await;
        1
    }
    let gate = Gate::default();
    let Manual(mut handle) = outer(&gate);
    for events in ["", "first", "second"] {
        handle.resume();
        assert_eq!(logged(), events);
    }
    assert!(handle.done());
}

#[test]
fn a_resumer_works_from_another_thread() {
    struct Hop;

    impl Awaiter for Hop {
        type Output = ();

        fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
            let resumer = caller.resumer();
            std::thread::spawn(move || resumer.resume());
            Suspend::Yes
        }

        fn await_resume(self: Pin<&mut Self>) {}
    }

    #[coro]
    async fn hops() -> std::thread::ThreadId {
        for _ in 0..200 {
            Hop.await;
        }
        std::thread::current().id()
    }
    assert_eq!(block_on(hops()), std::thread::current().id());
}
