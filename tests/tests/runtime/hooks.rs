//! Each promise hook, and the order in which they run.

use crate::support::{Eager, Gate, Guard, Traced, Wakes, log, logged, panic_of, raise};
use coro_runtime::{
    AwaitTransform, Awaiter, Caller, Coroutine, Handle, Promise, Suspend, SuspendAlways, SuspendNever, YieldValue, coro,
};
use std::cell::Cell;
use std::future::{Ready, ready};
use std::pin::Pin;

#[coro]
fn traced<const LAZY: bool, const KEPT: bool>(_parameter: Guard, panics: bool) -> Traced<'static, LAZY, KEPT> {
    let _local = Guard("local");
    log("body");
    if panics {
        raise(9);
    }
    7
}

#[test]
fn a_lazy_body_starts_at_the_first_resume() {
    let Traced(mut handle) = traced::<true, true>(Guard("parameter"), false);
    assert_eq!(logged(), "promise, initial, return object");
    handle.resume();
    assert_eq!(logged(), "body, drop local, drop parameter, return 7, final");
    drop(handle);
    assert_eq!(logged(), "drop promise");
}

#[test]
fn an_eager_body_runs_before_the_return_object_is_made() {
    let Traced(handle) = traced::<false, true>(Guard("parameter"), false);
    assert_eq!(logged(), "promise, initial, body, drop local, drop parameter, return 7, final, return object");
    assert!(handle.done() && handle.promise().is_some());
}

#[test]
fn with_no_final_suspension_the_frame_is_freed_at_once() {
    let Traced(mut handle) = traced::<true, false>(Guard("parameter"), false);
    logged();
    handle.resume();
    assert_eq!(logged(), "body, drop local, drop parameter, return 7, final, drop promise");
    assert!(handle.done() && handle.promise().is_none());
    handle.resume();
    drop(handle);
    assert_eq!(logged(), "");
}

#[test]
fn an_eager_frame_with_no_final_suspension_is_gone_before_the_call_returns() {
    let Traced(handle) = traced::<false, false>(Guard("parameter"), false);
    assert!(logged().ends_with("return 7, final, drop promise, return object"));
    assert!(handle.done() && handle.promise().is_none());
}

#[test]
fn a_panic_reaches_the_promise_after_the_locals_have_unwound() {
    let Traced(mut handle) = traced::<true, true>(Guard("parameter"), true);
    logged();
    handle.resume();
    assert_eq!(logged(), "body, unwind local, unwind parameter, caught 9, final");
    assert!(handle.done());
}

#[test]
fn a_caught_panic_of_an_eager_body_still_gives_a_return_object() {
    let Traced(handle) = traced::<false, false>(Guard("parameter"), true);
    assert!(logged().ends_with("unwind parameter, caught 9, final, drop promise, return object"));
    assert!(handle.done());
}

#[test]
fn by_default_the_panic_of_an_eager_body_reaches_the_caller() {
    #[coro]
    fn fails(_parameter: Guard) -> Eager<'static> {
        raise(3);
        0
    }
    assert_eq!(panic_of::<u32, _>(|| fails(Guard("parameter"))), 3);
    assert_eq!(logged(), "unwind parameter");
}

#[test]
fn the_panic_of_an_awaited_task_reaches_the_promise() {
    #[coro]
    async fn child() {
        let _guard = Guard("child");
        SuspendAlways.await;
        raise(4);
    }
    #[coro]
    fn parent() -> Traced<'static, false> {
        let _guard = Guard("parent");
        child().await;
        0
    }
    let Traced(mut handle) = parent();
    logged();
    handle.resume();
    assert_eq!(logged(), "unwind child, unwind parent, caught 4, final");
}

#[test]
fn a_wake_before_the_first_poll_of_an_eager_body_is_kept() {
    #[coro]
    fn waits(gate: &Gate) -> Eager<'_> {
        gate.await;
        5
    }
    let gate = Gate::default();
    let mut eager = waits(&gate);
    gate.resumer().resume();
    assert!(eager.0.poll(&Wakes::with_waker().1).is_ready());
    assert_eq!(eager.latest(), 5);
}

/// Returns nothing, answers each yield, and awaits only numbers and strings.
struct Dialogue<'a>(Handle<'a, Partner>);

#[derive(Default)]
struct Partner {
    reply: Cell<u32>,
}

impl<'a> Coroutine<'a> for Dialogue<'a> {
    type Promise = Partner;

    fn get_return_object(handle: Handle<'a, Partner>) -> Self {
        Self(handle)
    }
}

impl Promise for Partner {
    type Return = ();

    fn initial_suspend(&self) -> impl Awaiter {
        SuspendNever
    }

    fn return_value(&self, (): ()) {
        log("return void");
    }
}

struct Reply<'p>(&'p Cell<u32>);

impl Awaiter for Reply<'_> {
    type Output = u32;

    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_> {
        Suspend::Yes
    }

    fn await_resume(self: Pin<&mut Self>) -> u32 {
        self.0.get()
    }
}

impl YieldValue<&'static str> for Partner {
    type Output = u32;

    fn yield_value(&self, question: &'static str) -> impl Awaiter<Output = u32> {
        log(question);
        Reply(&self.reply)
    }
}

impl YieldValue<char> for Partner {
    type Output = ();

    fn yield_value(&self, remark: char) -> impl Awaiter<Output = ()> {
        log(remark);
        SuspendNever
    }
}

impl AwaitTransform<u32> for Partner {
    type Awaitable = Ready<u32>;

    fn await_transform(&self, number: u32) -> Ready<u32> {
        ready(number * 2)
    }
}

impl AwaitTransform<&'static str> for Partner {
    type Awaitable = SuspendAlways;

    fn await_transform(&self, reason: &'static str) -> SuspendAlways {
        log(reason);
        SuspendAlways
    }
}

#[test]
fn yield_value_is_chosen_by_type_and_gives_the_value_of_the_yield() {
    #[coro]
    fn asks() -> Dialogue<'static> {
        co_yield!('!');
        let answer = co_yield!("how many?");
        log(answer);
    }
    let Dialogue(mut handle) = asks();
    assert_eq!(logged(), "!, how many?");
    handle.promise().unwrap().reply.set(12);
    handle.resume();
    assert_eq!(logged(), "12, return void");
}

#[test]
fn await_transform_sees_both_spellings_of_an_await() {
    #[coro]
    fn transformed() -> Dialogue<'static> {
        log(4u32.await + co_await!(1u32));
        "pause".await;
        co_return!();
    }
    let Dialogue(mut handle) = transformed();
    assert_eq!(logged(), "10, pause");
    handle.resume();
    assert_eq!(logged(), "return void");
}

/// Starts, and ends, by waiting for a resumer.
struct Gated(Handle<'static, Gates>);

#[derive(Default)]
struct Gates(Gate);

impl Coroutine<'static> for Gated {
    type Promise = Gates;

    fn get_return_object(handle: Handle<'static, Gates>) -> Self {
        Self(handle)
    }
}

impl Promise for Gates {
    type Return = ();

    fn initial_suspend(&self) -> impl Awaiter {
        &self.0
    }

    fn return_value(&self, (): ()) {}

    fn final_suspend(&self) -> impl Awaiter {
        &self.0
    }
}

#[test]
fn the_initial_and_final_awaiters_may_take_resumers() {
    #[coro]
    fn gated() -> Gated {
        log("body");
    }
    let (Gated(mut handle), (wakes, waker)) = (gated(), Wakes::with_waker());
    assert!(handle.poll(&waker).is_pending());
    handle.promise().unwrap().0.resumer().resume();
    assert_eq!((wakes.count(), logged().as_str()), (1, ""));
    assert!(handle.poll(&waker).is_ready() && handle.done());
    handle.promise().unwrap().0.resumer().resume();
    handle.resume();
    assert_eq!(logged(), "body");
}
