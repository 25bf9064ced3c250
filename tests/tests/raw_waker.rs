//! A waker whose clones panic when dropped, which takes `unsafe` to make.

use coro_runtime::{Awaiter, Caller, Resumer, Suspend, coro};
use std::cell::OnceCell;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::task::{Context, RawWaker, RawWakerVTable, Waker};

static FRAGILE: RawWakerVTable =
    RawWakerVTable::new(|data| RawWaker::new(data, &FRAGILE), |_| {}, |_| {}, |_| resume_unwind(Box::new(())));

/// Suspends with a resumer that has already fired, and keeps that.
struct Fired<'a>(&'a OnceCell<Resumer>);

impl Awaiter for Fired<'_> {
    type Output = ();

    fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
        self.0.get_or_init(|| caller.resumer()).resume();
        Suspend::Yes
    }

    fn await_resume(self: Pin<&mut Self>) {}
}

#[test]
fn a_resumer_outlives_the_panic_of_its_waker() {
    #[coro]
    async fn waits(resumer: &OnceCell<Resumer>) {
        Fired(resumer).await;
    }
    // SAFETY: the functions use no data.
    let waker = ManuallyDrop::new(unsafe { Waker::new(std::ptr::null(), &FRAGILE) });
    let resumer = OnceCell::new();
    let poll = || Pin::new(&mut waits(&resumer)).poll(&mut Context::from_waker(&waker));
    assert!(catch_unwind(AssertUnwindSafe(poll)).is_err());
    // Cloning aborts if the count has gone below zero.
    assert_eq!(format!("{:?}", resumer.get().cloned().unwrap()), "Resumer { fired: true }");
}
