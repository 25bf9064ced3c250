use crate::support::*;
use coro_runtime::inspect::{self, Chain};
use coro_runtime::*;
use std::future::pending;

#[coro]
async fn leaf() {
    yield_now().await;
    pending::<()>().await; // in leaf
}

#[coro]
async fn middle() {
    leaf().await; // in middle
}

#[coro]
async fn parent() {
    let _ = timeout(ms(9999), when_all((middle(), sleep(ms(1)), leaf()))).await; // in parent
}

/// Where the line that ends with `// in <function>` is.
fn place(function: &str) -> String {
    let line = include_str!("inspect.rs").lines().position(|line| line.ends_with(&format!("// in {function}")));
    format!("{}:{}", file!(), line.unwrap() + 1)
}

/// The functions of `chains`, as `a>b(c, d)`.
fn shape(chains: &[Chain]) -> String {
    let shape = |chain: &Chain| {
        let frames = chain.frames.iter().map(|frame| frame.function).collect::<Vec<_>>().join(">");
        if chain.branches.is_empty() { frames } else { format!("{frames}({})", shape(&chain.branches)) }
    };
    chains.iter().map(shape).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_dump_shows_opaque_coroutines_and_their_children() {
    #[coro]
    fn stream_opaque() -> impl futures::Stream<Item = ()> {
        co_yield!(middle().await);
    }
    #[coro]
    fn await_opaque() -> impl Future<Output = ()> {
        let items = stream! {
            for await () in stream_opaque() {} // in stream
        };
        futures::StreamExt::count(items).await;
    }
    #[coro]
    async fn main() -> String {
        spawn(await_opaque());
        sleep(ms(5)).await;
        inspect::dump().await.to_string()
    }
    let dump = simulate(0, main());
    let frames = dump.lines().skip_while(|line| *line != "task 1").skip(1);
    let functions = frames.map(|line| line.split(',').next().unwrap());
    let expected = ["└─ await_opaque", "   └─ stream", "      └─ stream_opaque", "         middle", "         leaf"];
    assert_eq!(Vec::from_iter(functions), expected);
    assert!(dump.contains(&place("stream")), "{dump}");
}

#[test]
fn a_dump_is_a_tree_of_functions_states_and_lines() {
    #[coro]
    async fn main() -> String {
        spawn(parent());
        spawn(pending::<()>());
        sleep(ms(5)).await;
        inspect::dump().await.to_string() // in main
    }
    let [main_at, parent, middle, leaf] = ["main", "parent", "middle", "leaf"].map(place);
    let expected = format!(
        "task 0
└─ main, state 2, at {main_at}
task 1
└─ parent, state 1, at {parent}
   ├─ middle, state 1, at {middle}
   │  leaf, state 2, at {leaf}
   └─ leaf, state 2, at {leaf}
task 2: core::future::pending::Pending
"
    );
    assert_eq!(simulate(0, main()), expected);
}

#[test]
fn a_backtrace_sees_through_foreign_futures_and_leaves_out_what_was_dropped() {
    let backtrace = block_on(async {
        let task = spawn(async {
            assert!(poll_once(&mut parent()).await.is_pending());
            tokio::select! { biased; () = middle() => {}, () = leaf() => {} }
        });
        task.backtrace().await.unwrap()
    });
    assert_eq!(shape(&backtrace.chains), "middle>leaf, leaf");
}

#[test]
fn a_task_gets_its_own_backtrace_and_a_finished_one_has_none() {
    #[coro]
    async fn inner() -> inspect::Backtrace {
        inspect::backtrace().await
    }
    #[coro]
    async fn outer() {
        let task = spawn(timeout(ms(9999), inner()));
        let (id, backtrace) = (task.id(), task.await.unwrap());
        assert_eq!((backtrace.task, shape(&backtrace.chains).as_str()), (id, "inner"));
        assert_eq!(shape(&inner().await.chains), "outer>inner");
        assert!(spawn(async {}).backtrace().await.is_none());
    }
    block_on(outer());
}

#[test]
fn a_deep_chain_and_a_wide_join_are_shown_whole() {
    #[coro]
    fn descend(depth: usize) -> Task<'static, ()> {
        if depth > 1 { descend(depth - 1).await } else { pending().await }
    }
    on_small_stack(|| {
        let dump = block_on(async {
            spawn(descend(100_000));
            spawn(when_all((0..5000).map(|_| async { (sleep(ms(0)).await, descend(1).await) })));
            sleep(ms(1)).await;
            for _ in 0..100 {
                yield_now().await;
            }
            inspect::dump().await
        });
        assert_eq!((dump.tasks[1].chains[0].frames.len(), dump.tasks[2].chains.len()), (100_000, 5000));
    });
}

#[test]
fn dumps_lose_no_wake_and_move_no_timer() {
    #[coro]
    async fn nap(milliseconds: u64) -> u128 {
        let start = time::now();
        sleep(ms(milliseconds)).await;
        (time::now() - start).as_millis()
    }
    #[coro]
    async fn watch() {
        loop {
            inspect::dump().await;
            sleep(ms(1)).await;
        }
    }
    let naps = simulate(0, async { (spawn(watch()), spawn(watch()), when_all((0..40).map(nap)).await).2 });
    assert_eq!(naps, (0..40).collect::<Vec<_>>());
}
