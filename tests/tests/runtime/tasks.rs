//! `Task`.

use crate::support::{Bomb, Guard, log, logged, panic_of, poll, raise};
use coro_runtime::{SendTask, SuspendAlways, Task, block_on, coro};
use std::rc::Rc;
use std::sync::Mutex;
use std::task::{Poll, Waker};

#[coro]
fn logs(_parameter: Guard) -> Task<'static, Guard> {
    log("body");
    SuspendAlways.await;
    Guard("result")
}

#[test]
fn a_task_is_lazy() {
    drop(logs(Guard("parameter")));
    assert_eq!(logged(), "drop parameter");
}

#[test]
fn the_result_is_handed_over_and_dropped_once() {
    let result = block_on(logs(Guard("parameter")));
    assert_eq!(logged(), "body, drop parameter");
    drop(result);
    assert_eq!(logged(), "drop result");
}

#[test]
fn a_task_borrows_and_holds_values_that_are_not_send() {
    #[coro]
    fn appends<'a>(text: &'a mut String, suffix: Rc<str>) -> Task<'a, &'a str> {
        let alias = Rc::clone(&suffix);
        SuspendAlways.await;
        text.push_str(&alias);
        text.as_str()
    }
    assert_eq!(block_on(appends(&mut "co".into(), "ro".into())), "coro");
}

#[coro]
async fn nested(depth: u32) -> u32 {
    SuspendAlways.await;
    if depth == 0 { 0 } else { nested(depth - 1).await + 1 }
}

#[test]
fn a_started_task_may_move_and_be_awaited_by_another() {
    #[coro]
    fn adopts(task: Task<'_, u32>) -> Task<'_, u32> {
        task.await + 100
    }
    for polls in 0..=3 {
        let mut task = nested(3).into_local();
        (0..polls).for_each(|_| assert!(poll(&mut task, Waker::noop()).is_pending()));
        assert_eq!(block_on(adopts(task)), 103);
    }
}

#[test]
fn a_task_awaited_by_reference_outlives_a_cancelled_awaiter() {
    #[coro]
    async fn borrows(task: &mut Task<'_, u32>) -> u32 {
        task.await
    }
    let mut task = nested(3).into_local();
    assert!(poll(&mut borrows(&mut task), Waker::noop()).is_pending());
    assert_eq!(block_on(task), 3);
}

#[test]
fn tasks_and_plain_futures_await_each_other() {
    #[coro]
    async fn outer() -> u32 {
        async { nested(2).await + nested(3).await }.await
    }
    assert_eq!(block_on(async { outer().await }), 5);
}

#[test]
fn a_send_task_finishes_on_another_thread() {
    let mut task: SendTask<'_, u32> = nested(5).into_send();
    (0..3).for_each(|_| assert!(poll(&mut task, Waker::noop()).is_pending()));
    assert_eq!(std::thread::spawn(|| block_on(task)).join().unwrap(), 5);
}

#[test]
fn polling_a_finished_task_panics_as_an_async_fn_does() {
    let mut task = nested(0);
    assert_eq!([(); 2].map(|()| poll(&mut task, Waker::noop())), [Poll::Pending, Poll::Ready(0)]);
    assert!(std::panic::catch_unwind(move || poll(&mut task, Waker::noop())).is_err());
}

#[test]
fn a_panic_reaches_the_poller_and_poisons_each_awaiters_lock() {
    #[coro]
    #[expect(clippy::await_holding_lock, reason = "the test is of just that")]
    async fn locks(mutexes: &[Mutex<()>], suspends: bool) {
        if let [first, rest @ ..] = mutexes {
            let _held = first.lock().unwrap();
            return locks(rest, suspends).await;
        }
        if suspends {
            SuspendAlways.await;
        }
        raise(11);
    }
    for (depth, suspends) in [(2, false), (2, true), (100, false), (100, true)] {
        let mutexes: Vec<_> = (0..depth).map(|_| Mutex::new(())).collect();
        assert_eq!(panic_of::<u32, _>(|| block_on(locks(&mutexes, suspends))), 11);
        assert!(mutexes.iter().all(Mutex::is_poisoned));
    }
}

#[test]
fn a_destructor_that_panics_in_a_cancelled_child_does_not_stop_its_parents() {
    #[coro]
    async fn armed(depth: usize) {
        let _guard = Guard(["leaf", "middle", "root"][depth]);
        if depth > 0 {
            return armed(depth - 1).await;
        }
        let _bomb = Bomb(5);
        SuspendAlways.await;
    }
    let mut task = armed(2);
    assert!(poll(&mut task, Waker::noop()).is_pending());
    assert_eq!(panic_of::<u32, _>(|| drop(task)), 5);
    assert_eq!(logged(), "unwind leaf, unwind middle, unwind root");
}
