//! Transfers of control to a coroutine that the caller owns or borrows.

use crate::support::{Gate, Guard, Manual, Traced, Wakes, log, logged, panic_of, poll, raise};
use coro_runtime::{Awaiter, Caller, Local, Suspend, SuspendAlways, Task, block_on, coro};
use std::pin::Pin;
use std::task::{Poll, Waker};

/// Owns a coroutine, runs it to its next pause, and gives what it yielded.
struct RunOnce(Manual<'static>);

impl Awaiter<Local> for RunOnce {
    type Output = u32;

    fn await_suspend(self: Pin<&mut Self>, _: Caller<'_>) -> Suspend<'_, Local> {
        self.get_mut().0.0.transfer()
    }

    fn await_resume(self: Pin<&mut Self>) -> u32 {
        self.0.latest()
    }
}

#[coro]
fn counts() -> Manual<'static> {
    let _guard = Guard("target");
    co_yield!(1);
    co_yield!(2);
    3
}

#[coro]
async fn visits<P>(target: &mut coro_runtime::Handle<'_, P>) {
    let _guard = Guard("caller");
    target.await;
    log("back");
}

#[test]
fn an_awaiter_transfers_to_a_coroutine_that_it_owns() {
    #[coro]
    async fn caller() -> u32 {
        RunOnce(counts()).await
    }
    assert_eq!(poll(&mut caller(), Waker::noop()), Poll::Ready(1));
    assert_eq!(logged(), "drop target");
}

#[test]
fn control_comes_back_at_each_pause_at_the_end_and_after_it() {
    #[coro]
    async fn caller() -> Vec<u32> {
        let (mut target, mut seen) = (counts(), Vec::new());
        for _ in 0..4 {
            (&mut target.0).await;
            seen.push(target.latest());
        }
        seen
    }
    assert_eq!(poll(&mut caller(), Waker::noop()), Poll::Ready(vec![1, 2, 3, 3]));
}

#[test]
fn a_target_can_be_resumed_by_hand_between_transfers() {
    let mut target = counts();
    block_on(visits(&mut target.0));
    target.0.resume();
    assert_eq!(target.latest(), 2);
    block_on(visits(&mut target.0));
    assert_eq!((target.latest(), target.0.done()), (3, true));
}

#[coro]
fn waits_in_a_child(gate: &Gate) -> Manual<'_> {
    #[coro]
    fn child(gate: &Gate) -> Task<'_, u32> {
        let _guard = Guard("child");
        gate.await;
        5
    }
    let _guard = Guard("target");
    co_yield!(child(gate).await);
    0
}

#[test]
fn the_caller_waits_while_its_target_waits() {
    // The second time, the target is already waiting when it is transferred to.
    for started in [false, true] {
        let (gate, (wakes, waker)) = (Gate::default(), Wakes::with_waker());
        let mut target = waits_in_a_child(&gate);
        if started {
            target.0.resume();
        }
        let mut caller = visits(&mut target.0);
        assert!(poll(&mut caller, &waker).is_pending());
        gate.resumer().resume();
        assert_eq!((wakes.count(), poll(&mut caller, &waker)), (1, Poll::Ready(())));
        drop(caller);
        assert_eq!(target.latest(), 5);
        drop(target);
        assert_eq!(logged(), "drop child, back, drop caller, drop target");
    }
}

#[test]
fn cancelling_the_caller_cancels_a_running_target_first() {
    let gate = Gate::default();
    let mut target = waits_in_a_child(&gate);
    assert!(poll(&mut visits(&mut target.0), Waker::noop()).is_pending());
    assert_eq!(logged(), "drop child, drop target, drop caller");
    assert!(target.0.done());
    gate.resumer().resume();
    target.0.resume();
    drop(target);
    assert_eq!(logged(), "");
}

#[test]
fn a_target_is_forgotten_with_its_caller() {
    let uses: [fn(&mut Manual<'_>); 4] = [
        |_| {},
        |target| target.0.resume(),
        |target| assert!(target.0.poll(Waker::noop()).is_ready()),
        |target| block_on(transfers_to(target)),
    ];
    #[coro]
    async fn transfers_to(target: &mut Manual<'_>) {
        (&mut target.0).await;
    }
    for use_target in uses {
        let gate = Gate::default();
        let mut target = waits_in_a_child(&gate);
        let mut caller = visits(&mut target.0);
        assert!(poll(&mut caller, Waker::noop()).is_pending());
        // What the caller borrows may now be freed, so neither it nor its destructors may run.
        std::mem::forget(caller);
        gate.resumer().resume();
        assert!(target.0.done());
        use_target(&mut target);
        drop(target);
        assert_eq!(logged(), "");
    }
}

#[test]
fn the_panic_of_a_target_goes_on_to_its_caller() {
    #[coro]
    fn fails() -> Manual<'static> {
        let _guard = Guard("target");
        raise(6);
        0
    }
    let (Manual(mut target), mut other) = (fails(), counts());
    assert_eq!(panic_of::<u32, _>(|| block_on(visits(&mut target))), 6);
    assert_eq!(logged(), "unwind target, unwind caller");
    assert!(target.done());

    // This frame takes the place of the caller's, which the target must no longer point to.
    let _successor = visits(&mut other.0);
    target.resume();
    assert_eq!(logged(), "");
}

#[test]
fn a_target_whose_promise_takes_the_panic_gives_control_back() {
    #[coro]
    async fn child() {
        raise(6);
    }
    #[coro]
    fn fails() -> Traced<'static, true, false> {
        child().await;
        0
    }
    let Traced(mut target) = fails();
    logged();
    block_on(visits(&mut target));
    assert_eq!(logged(), "caught 6, final, drop promise, back, drop caller");
}

#[test]
fn transfers_nest() {
    #[coro]
    fn relays() -> Manual<'static> {
        let mut inner = counts();
        while !inner.0.done() {
            (&mut inner.0).await;
            co_yield!(inner.latest() * 10);
        }
        0
    }
    #[coro]
    async fn caller() -> u32 {
        let (mut middle, mut total) = (relays(), 0);
        while !middle.0.done() {
            (&mut middle.0).await;
            total += middle.latest();
            SuspendAlways.await;
        }
        total
    }
    assert_eq!(block_on(caller()), 60);
}
