use crate::support::*;
use coro_runtime::time::now;
use coro_runtime::*;
use std::cell::Cell;
use std::future::{Ready, pending, ready};

#[coro]
async fn after<T>(milliseconds: u64, value: T) -> T {
    sleep(ms(milliseconds)).await;
    value
}

#[test]
fn children_run_at_once_and_results_keep_their_order() {
    #[coro]
    async fn main() {
        let start = now();
        assert_eq!(when_all(vec![after(30, 1), after(10, 2), after(20, 3)]).await, [1, 2, 3]);
        assert_eq!(when_all((after(30, 'a'), ready("b"), after(10, 3.0))).await, ('a', "b", 3.0));
        assert_eq!(try_when_all((after(30, Ok::<_, ()>(1)), ready(Ok('b')))).await, Ok((1, 'b')));
        assert_eq!(now() - start, ms(90));
    }
    simulate(0, main());
}

#[test]
fn every_number_of_children_works() {
    for count in (0..40).chain([255, 256, 257, 272, 4096, 4097]) {
        let expected: Vec<u64> = (0..count).collect();
        assert_eq!(block_on(when_all((0..count).map(ready))), expected);
        assert_eq!(simulate(0, when_all((0..count).map(|n| after(n * 7 % 5, n)))), expected);
    }
}

#[test]
fn no_children_finish_at_once() {
    assert_eq!(block_on(try_when_all(Vec::<Ready<Result<u8, ()>>>::new())), Ok(vec![]));
    assert_eq!(block_on(when_any(Vec::<Ready<u8>>::new())), None);
}

#[test]
fn children_borrow_from_their_parent() {
    #[coro]
    async fn double(number: &mut u32) {
        yield_now().await;
        *number *= 2;
    }
    #[coro]
    async fn main() -> [u32; 3] {
        let mut numbers = [1, 2, 3];
        when_all(numbers.iter_mut().map(double)).await;
        numbers
    }
    assert_eq!(block_on(main()), [2, 4, 6]);
}

#[test]
fn the_first_error_drops_the_other_children_and_results() {
    #[coro]
    async fn main(log: Log) {
        let start = now();
        let children = [after(1, Ok(log.guard("done"))), after(5, Err("failed")), after(99, Ok(log.guard("slow")))];
        let mut join = try_when_all(children);
        assert_eq!((&mut join).await.err(), Some("failed"));
        assert_eq!((log.text().as_str(), now() - start), ("done slow", ms(5)));
    }
    simulate(0, main(Log::default()));
}

#[test]
fn the_first_child_to_finish_drops_the_others() {
    #[coro]
    async fn main(log: Log) {
        let mut join = Box::pin(when_any((after(9, log.guard("loser")), after(2, log.guard("winner")))));
        let (index, _winner) = (&mut join).await;
        assert_eq!((index, log.text().as_str()), (1, "loser"));
    }
    simulate(0, main(Log::default()));
}

#[test]
fn a_wake_polls_only_the_child_that_was_woken() {
    for count in [3, 100_000] {
        let polls = Cell::new(0);
        simulate(0, when_all((0..count).map(|n| counted(&polls, after(1 + n * 7919 % count, ())))));
        assert_eq!(polls.get() as u64, 2 * count);
    }
}

#[test]
fn a_wake_of_every_child_polls_each_about_once() {
    let polls = Cell::new(0);
    simulate(0, when_all((0..100_000).map(|_| counted(&polls, after(1, ())))));
    assert_eq!(polls.get(), 200_000);
}

#[test]
fn joins_nest() {
    #[coro]
    fn leaves(depth: u32) -> Task<'static, u32> {
        if depth == 0 {
            return after(1, 1).await;
        }
        let (left, rest) = when_all((leaves(depth - 1), when_all([depth - 1; 2].map(leaves)))).await;
        left + rest.iter().sum::<u32>()
    }
    assert_eq!(simulate(0, leaves(6)), 729);
}

#[test]
fn a_panic_of_a_child_reaches_the_parent_and_drops_the_siblings() {
    #[coro]
    async fn fail() {
        yield_now().await;
        panic!("child failed")
    }
    let log = Log::default();
    assert_eq!(panic_of(|| block_on(when_all((after(9999, log.guard("sibling")), fail())))), "child failed");
    assert_eq!(log.text(), "sibling");
}

#[test]
fn a_join_wakes_whoever_polled_it_last() {
    #[coro]
    async fn main() {
        let mut join = when_all((0..40).map(|n| after(n, n)));
        for _ in 0..2 {
            assert!(poll_once(&mut join).await.is_pending());
            join = spawn(async move { (poll_once(&mut join).await.is_pending(), join) }).await.1;
        }
        assert_eq!(spawn(join).await.len(), 40);
    }
    simulate(0, main());
}

#[test]
fn a_join_is_send_and_runs_on_another_executor() {
    #[coro]
    async fn elsewhere(n: u32) -> u32 {
        from_callback(|done| drop(std::thread::spawn(move || done.complete(n)))).await.unwrap()
    }
    #[coro]
    async fn both() -> (Vec<u32>, (usize, u32)) {
        when_all((when_all((0..50).map(elsewhere)), when_any((pending(), elsewhere(7))))).await
    }
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    assert_eq!(runtime.block_on(runtime.spawn(both())).unwrap(), ((0..50).collect(), (1, 7)));
}
