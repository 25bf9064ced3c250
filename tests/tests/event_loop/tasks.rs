use crate::support::*;
use coro_runtime::*;
use std::cell::{Cell, RefCell};
use std::future::{pending, poll_fn, ready};
use std::rc::Rc;
use std::task::{Poll, Waker};

#[coro]
async fn hold(_value: impl Sized) {
    pending::<()>().await;
}

#[test]
fn tasks_take_turns_in_order() {
    #[coro]
    async fn count(log: Log, name: char) {
        for iteration in 0..2 {
            log.push(format!("{name}{iteration}"));
            yield_now().await;
        }
    }
    let log = Log::default();
    block_on(async { when_all(['a', 'b', 'c'].map(|name| spawn(count(log.clone(), name)))).await });
    assert_eq!(log.text(), "a0 b0 c0 a1 b1 c1");
}

#[test]
fn results_and_futures_may_have_any_size_and_alignment() {
    #[derive(Debug, PartialEq)]
    #[repr(align(256))]
    struct Aligned(u8);
    #[coro]
    async fn main() {
        assert_eq!(spawn(ready(7u8)).await, 7);
        assert_eq!(spawn(ready([3u64; 1000])).await, [3; 1000]);
        assert_eq!(spawn(ready(Aligned(1))).await, Aligned(1));
        assert_eq!(spawn(async { Rc::new(5) }).await, Rc::new(5));
    }
    block_on(main());
}

#[test]
fn the_main_task_may_borrow() {
    let mut text = String::from("a");
    let borrowed: &str = block_on(async {
        yield_now().await;
        text.push('b');
        &text
    });
    assert_eq!(borrowed, "ab");
}

#[test]
fn a_panic_reaches_the_handle_with_its_payload() {
    #[coro]
    async fn fail() {
        yield_now().await;
        std::panic::panic_any(42u32)
    }
    let panic = std::panic::catch_unwind(|| block_on(async { spawn(fail()).await })).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&42u32));
}

#[test]
fn a_detached_task_runs_on_and_its_panic_stops_nothing() {
    #[coro]
    async fn main(log: Log) {
        drop(spawn(async { panic!("nobody awaits this") }));
        drop(spawn(ready(log.guard("result"))));
        yield_now().await;
        assert_eq!(log.text(), "result");
    }
    block_on(main(Log::default()));
}

#[test]
fn cancelling_drops_the_task_at_once() {
    #[coro]
    async fn main(log: Log) {
        let (waiting, finished) = (spawn(hold(log.guard("waiting"))), spawn(ready(log.guard("result"))));
        yield_now().await;
        spawn(hold(log.guard("unstarted"))).cancel();
        assert!(!waiting.is_finished() && finished.is_finished());
        waiting.cancel();
        finished.cancel();
        assert_eq!(log.text(), "unstarted waiting result");
    }
    block_on(main(Log::default()));
}

#[test]
fn a_task_that_cancels_itself_ends_at_its_next_suspension() {
    #[coro]
    async fn quit(own: Rc<Cell<Option<JoinHandle<()>>>>, log: Log) {
        let _guard = log.guard("dropped");
        own.take().unwrap().cancel();
        log.push("cancelled");
        yield_now().await;
        log.push("resumed");
    }
    let (own, log) = (Rc::new(Cell::new(None)), Log::default());
    block_on(async {
        own.set(Some(spawn(quit(own.clone(), log.clone()))));
        sleep(ms(1)).await;
        assert_eq!(log.text(), "cancelled dropped");
    });
}

#[test]
fn the_remaining_tasks_are_dropped_even_if_destructors_spawn_or_panic() {
    let log = Log::default();
    block_on(async {
        let late = log.guard("late");
        spawn(hold(OnDrop(Some(|| panic!("in a destructor")))));
        spawn(hold(OnDrop(Some(|| drop(spawn(hold(late)))))));
        spawn(hold(log.guard("waiting")));
        yield_now().await;
        spawn(hold(log.guard("unstarted")));
    });
    assert_eq!(log.text(), "unstarted waiting late");
}

#[test]
fn a_panic_of_the_main_task_drops_the_others_and_leaves_the_loop_usable() {
    let log = Log::default();
    let fail = async {
        spawn(hold(log.guard("dropped")));
        panic!("main failed")
    };
    assert_eq!(panic_of::<()>(|| block_on(fail)), "main failed");
    assert_eq!(log.text(), "dropped");
    assert_eq!(block_on(async { spawn(ready(1)).await }), 1);
}

#[test]
fn a_handle_may_outlive_its_block_on() {
    let (finished, dropped) = block_on(async {
        let handles = (spawn(ready(String::from("kept"))), spawn(pending::<()>()));
        yield_now().await;
        handles
    });
    assert_eq!(block_on(finished), "kept");
    assert!(panic_of(|| block_on(dropped)).contains("dropped when its `block_on` returned"));
}

#[test]
fn misuse_panics_with_advice() {
    for message in [panic_of(|| spawn(ready(()))), panic_of(|| sleep(ms(1))), panic_of(|| spawn_blocking(|| ()))] {
        assert!(message.contains("needs a running event loop") && message.contains("block_on"), "{message}");
    }
    block_on(async {
        assert!(panic_of(|| block_on(ready(()))).contains("use `.await` instead"));
        assert_eq!(spawn(ready(1)).await, 1);
    });
}

#[test]
fn many_wakes_give_one_poll_and_late_wakes_are_harmless() {
    let (wakers, polls) = (Rc::new(RefCell::new(Vec::<Waker>::new())), Rc::new(Cell::new(0)));
    let wake_all = || wakers.borrow().iter().for_each(Waker::wake_by_ref);
    block_on(async {
        let (seen, count) = (wakers.clone(), polls.clone());
        let task = spawn(poll_fn(move |context| {
            seen.borrow_mut().extend([context.waker().clone(), context.waker().clone()]);
            count.set(count.get() + 1);
            Poll::<()>::Pending
        }));
        yield_now().await;
        wake_all();
        sleep(ms(1)).await;
        wake_all();
        task.cancel();
        wake_all();
        yield_now().await;
    });
    wake_all();
    assert_eq!(polls.get(), 2);
}

#[test]
fn tasks_survive_the_table_growing_and_shrinking() {
    #[coro]
    async fn main() {
        let mut stragglers = Vec::new();
        for _ in 0..3 {
            for (n, handle) in (0..20_000).map(|n| spawn(ready(n))).collect::<Vec<_>>().into_iter().enumerate() {
                if n % 7001 == 0 { stragglers.push((n, handle)) } else { assert_eq!(handle.await, n) }
            }
            sleep(ms(1)).await;
        }
        for (n, handle) in stragglers {
            assert_eq!(handle.await, n);
        }
    }
    block_on(main());
}

#[test]
fn a_thread_local_destructor_may_run_a_loop() {
    thread_local!(static LAST: Cell<Option<Box<dyn std::any::Any>>> = const { Cell::new(None) });
    let nap = || block_on(async { spawn(timeout(ms(1), pending::<()>())).await });
    let (done, is_done) = std::sync::mpsc::channel();
    let thread = move || {
        LAST.set(Some(Box::new(OnDrop(Some(move || done.send(nap()).unwrap())))));
        nap().unwrap_err();
    };
    std::thread::spawn(thread).join().unwrap();
    assert_eq!(is_done.recv(), Ok(Err(Elapsed)));
}
