//! `Handle`.

use crate::support::{Bomb, Eager, Guard, Manual, Traced, Wakes, log, logged, panic_of, raise};
use coro_runtime::{Awaiter, Caller, Handle, Id, Suspend, coro};
use std::cell::Cell;
use std::pin::Pin;

#[coro]
fn counts(_parameter: Guard) -> Manual<'static> {
    let _outer = Guard("outer");
    {
        let _inner = Guard("inner");
        co_yield!(1);
    }
    co_yield!(2);
    3
}

#[test]
fn the_promise_is_readable_at_each_suspension_and_after_the_last() {
    let mut manual = counts(Guard("parameter"));
    for expected in [(1, false), (2, false), (3, true)] {
        manual.0.resume();
        assert_eq!((manual.latest(), manual.0.done()), expected);
    }
}

#[test]
fn resuming_a_finished_coroutine_does_nothing() {
    let mut manual = counts(Guard("parameter"));
    (0..3).for_each(|_| manual.0.resume());
    logged();
    manual.0.resume();
    assert!(manual.0.poll(&Wakes::with_waker().1).is_ready());
    assert_eq!((logged().as_str(), manual.latest(), manual.0.done()), ("", 3, true));
}

#[test]
fn dropping_or_destroying_a_handle_drops_just_the_live_locals() {
    let live = ["drop parameter", "drop inner, drop outer, drop parameter", "drop outer, drop parameter", ""];
    for end in [drop, Handle::destroy] {
        for (resumes, expected) in live.into_iter().enumerate() {
            let Manual(mut handle) = counts(Guard("parameter"));
            (0..resumes).for_each(|_| handle.resume());
            logged();
            end(handle);
            assert_eq!(logged(), expected);
        }
    }
}

#[test]
fn a_destructor_that_panics_stops_neither_the_others_nor_the_promise() {
    #[coro]
    fn armed() -> Traced<'static, false> {
        let _first = Guard("first");
        let _bomb = Bomb(8);
        let _last = Guard("last");
        std::future::pending().await
    }
    let armed = armed();
    logged();
    assert_eq!(panic_of::<u32, _>(|| drop(armed)), 8);
    assert_eq!(logged(), "drop last, unwind first, unwind promise");
}

#[test]
fn a_coroutine_that_panicked_is_done() {
    #[coro]
    fn fails() -> Manual<'static> {
        log("body");
        raise(1);
        0
    }
    let Manual(mut handle) = fails();
    assert_eq!(panic_of::<u32, _>(|| handle.resume()), 1);
    assert!(handle.done());
    handle.resume();
    assert_eq!(logged(), "body");
}

#[test]
fn an_id_is_distinct_and_stable_and_is_what_an_awaiter_sees() {
    struct Identify<'a>(&'a Cell<Option<Id>>);

    impl Awaiter for Identify<'_> {
        type Output = ();

        fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
            self.0.set(Some(caller.id()));
            Suspend::Yes
        }

        fn await_resume(self: Pin<&mut Self>) {}
    }

    #[coro]
    fn identified(seen: &Cell<Option<Id>>) -> Eager<'_> {
        Identify(seen).await;
        0
    }
    let seen = Cell::new(None);
    let (first, mut second) = (identified(&seen).0, identified(&seen).0);
    assert_ne!(first.id(), second.id());
    second.resume();
    assert_eq!(Some(second.erase().id()), seen.get());
}

#[test]
fn erased_handles_of_different_promises_share_a_list() {
    #[coro]
    fn other() -> Traced<'static> {
        4
    }
    let mut handles: Vec<Handle<'_>> = vec![counts(Guard("parameter")).0.erase(), other().0.erase()];
    logged();
    handles.iter_mut().for_each(Handle::resume);
    assert_eq!(handles.iter().map(Handle::done).collect::<Vec<_>>(), [false, true]);
    drop(handles);
    assert_eq!(logged(), "return 4, final, drop inner, drop outer, drop parameter, drop promise");
}
