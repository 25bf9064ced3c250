//! Tasks on rayon's pool.

use coro_runtime::{SendTask, block_on, coro, parallel, when_all, yield_now};
use futures::channel::oneshot;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::task::{Context, Wake, Waker};

fn pool(threads: usize) -> Arc<ThreadPool> {
    Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
}

#[coro]
fn sum(first: u64, count: u64) -> SendTask<'static, u64> {
    if count == 1 {
        return first;
    }
    let half = count / 2;
    let (low, high) = (parallel::spawn(sum(first, half)), parallel::spawn(sum(first + half, count - half)));
    low.await + high.await
}

#[test]
fn a_tree_of_tasks_is_awaited_from_any_executor() {
    assert_eq!(block_on(parallel::spawn(sum(0, 1000))), 499_500);
    for threads in [1, 4] {
        assert_eq!(futures::executor::block_on(parallel::spawn_on(pool(threads), sum(0, 10_000))), 49_995_000);
    }
}

#[test]
fn a_panic_reaches_the_handle_and_spares_the_pool() {
    #[coro]
    async fn fail() {
        yield_now().await;
        std::panic::resume_unwind(Box::new(7u32));
    }
    let pool = pool(1);
    drop(parallel::spawn_on(pool.clone(), fail()));
    let handle = parallel::spawn_on(pool.clone(), fail());
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| block_on(handle))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&7u32));
    assert_eq!(block_on(parallel::spawn_on(pool, sum(1, 2))), 3);
}

#[coro]
async fn relay(from: oneshot::Receiver<u32>, to: oneshot::Sender<u32>) {
    let _ = to.send(from.await.unwrap());
}

#[test]
fn dropping_a_handle_detaches_and_cancel_drops() {
    let ((input, from), (to, output)) = (oneshot::channel(), oneshot::channel());
    drop(parallel::spawn(relay(from, to)));
    input.send(5).unwrap();
    assert_eq!(block_on(output), Ok(5));

    let ((_input, from), (to, output)) = (oneshot::channel(), oneshot::channel());
    let handle = parallel::spawn(relay(from, to));
    assert!(!handle.is_finished());
    handle.cancel();
    assert_eq!(block_on(output), Err(oneshot::Canceled));
}

#[test]
fn a_task_stays_on_its_pool_whoever_wakes_it() {
    let (pool, (sender, receiver)) = (pool(1), oneshot::channel());
    let ours = pool.clone();
    let handle = parallel::spawn_on(pool.clone(), async move { receiver.await.map(|()| ours.current_thread_index()) });
    pool.install(|| ());
    sender.send(()).unwrap();
    assert_eq!(block_on(handle), Ok(Some(0)));
}

#[test]
fn tasks_that_yield_in_a_loop_let_the_others_run() {
    const TASKS: usize = 500;
    #[coro]
    async fn wait_for_all(arrived: Arc<AtomicUsize>) -> usize {
        for round in 1..=3 {
            arrived.fetch_add(1, SeqCst);
            while arrived.load(SeqCst) < round * TASKS {
                yield_now().await;
            }
        }
        1
    }
    let (pool, arrived) = (pool(1), Arc::new(AtomicUsize::new(0)));
    let spawn_half =
        || Vec::from_iter((0..TASKS / 2).map(|_| parallel::spawn_on(pool.clone(), wait_for_all(arrived.clone()))));
    let handles = pool.install(spawn_half).into_iter().chain(spawn_half());
    assert_eq!(handles.map(block_on).sum::<usize>(), TASKS);
}

#[test]
fn a_spawned_task_can_be_stolen_while_its_spawner_and_its_siblings_block() {
    const THREADS: usize = 6;
    let barrier = Arc::new(Barrier::new(THREADS));
    let leaders = block_on(parallel::spawn_on(pool(THREADS), async move {
        let meet = |barrier: Arc<Barrier>| parallel::spawn(async move { barrier.wait().is_leader() });
        let others: Vec<_> = (1..THREADS).map(|_| meet(barrier.clone())).collect();
        let own = barrier.wait().is_leader();
        when_all(others).await.into_iter().chain([own]).filter(|&is_leader| is_leader).count()
    }));
    assert_eq!(leaders, 1);
}

#[test]
fn a_long_chain_of_spawns_with_siblings_keeps_the_stack_flat() {
    #[coro]
    fn comb(length: u32) -> SendTask<'static, u32> {
        let Some(rest) = length.checked_sub(1) else { return 0 };
        let (tooth, spine) = (parallel::spawn(async { 1 }), parallel::spawn(comb(rest)));
        tooth.await + spine.await
    }
    let pool = ThreadPoolBuilder::new().num_threads(1).stack_size(512 * 1024).build().unwrap();
    assert_eq!(block_on(parallel::spawn_on(Arc::new(pool), comb(20_000))), 20_000);
}

#[test]
fn a_pool_that_is_never_idle_still_resumes_a_task_that_yielded() {
    fn busy(stop: Arc<AtomicUsize>) {
        if stop.load(SeqCst) == 0 {
            rayon_core::spawn(|| busy(stop));
        }
    }
    let stop = Arc::new(AtomicUsize::new(0));
    block_on(parallel::spawn_on(pool(1), async move {
        let stopped = stop.clone();
        drop((parallel::spawn(async {}), parallel::spawn(async { busy(stopped) })));
        yield_now().await;
        stop.store(1, SeqCst);
    }));
}

/// Suspends in a loop until `stop` is set, in one of three ways.
#[coro]
fn stay_busy(kind: usize, stop: Arc<AtomicBool>) -> SendTask<'static, ()> {
    while !stop.load(SeqCst) {
        match kind {
            0 => yield_now().await,
            1 => parallel::spawn(async {}).await,
            _ => return drop(parallel::spawn(stay_busy(kind, stop))),
        }
    }
}

#[test]
fn busy_tasks_starve_no_task_and_no_job() {
    for (kind, thread_count) in (0..3).flat_map(|kind| [(kind, 1), (kind, 3)]) {
        let (pool, stop) = (pool(thread_count), Arc::new(AtomicBool::new(false)));
        let (sender, receiver) = oneshot::channel();
        let (waiter, shared_stop) = (parallel::spawn_on(pool.clone(), receiver), stop.clone());
        // This task is older than the busy ones in its worker's queue.
        let oldest_task = parallel::spawn_on(pool.clone(), async move {
            let oldest_task = parallel::spawn(async { 1 });
            (0..4 * thread_count).for_each(|_| drop(parallel::spawn(stay_busy(kind, shared_stop.clone()))));
            oldest_task.await
        });
        assert_eq!(block_on(oldest_task), 1);
        assert_eq!(block_on(parallel::spawn_on(pool.clone(), async { 2 })), 2);
        sender.send(3).unwrap();
        assert_eq!(block_on(waiter), Ok(3));
        assert_eq!(pool.install(|| 4), 4);
        stop.store(true, SeqCst);
    }
}

#[test]
fn busy_tasks_on_the_global_pool_starve_no_task() {
    let stop = Arc::new(AtomicBool::new(false));
    let busy_tasks: Vec<_> =
        (0..4 * rayon_core::current_num_threads()).map(|_| parallel::spawn(stay_busy(1, stop.clone()))).collect();
    assert_eq!(block_on(parallel::spawn(sum(0, 100))), 4950);
    stop.store(true, SeqCst);
    block_on(when_all(busy_tasks));
}

#[test]
fn a_task_that_yields_is_resumed_while_its_child_blocks_a_worker() {
    for yield_count in [1, 20] {
        let leader_count = block_on(parallel::spawn_on(pool(2), async move {
            let barrier = Arc::new(Barrier::new(2));
            let shared_barrier = barrier.clone();
            let child = parallel::spawn(async move { shared_barrier.wait().is_leader() });
            for _ in 0..yield_count {
                yield_now().await;
            }
            u8::from(barrier.wait().is_leader()) + u8::from(child.await)
        }));
        assert_eq!(leader_count, 1);
    }
}

#[test]
fn a_child_stays_on_the_pool_of_its_parent() {
    let pool = pool(1);
    let shared_pool = pool.clone();
    let child = async move {
        for _ in 0..1000 {
            yield_now().await;
        }
        shared_pool.current_thread_index()
    };
    assert_eq!(block_on(parallel::spawn_on(pool, async { parallel::spawn(child).await })), Some(0));
}

/// Counts its drop, and then panics.
struct PanicOnDrop(Arc<AtomicUsize>);

impl Drop for PanicOnDrop {
    fn drop(&mut self) {
        self.0.fetch_add(1, SeqCst);
        std::panic::resume_unwind(Box::new("in a destructor"));
    }
}

impl Wake for PanicOnDrop {
    fn wake(self: Arc<Self>) {
        // The last reference must not be dropped during the unwinding.
        drop(self);
        std::panic::resume_unwind(Box::new("in a waker"));
    }
}

#[test]
fn a_panic_in_a_destructor_or_a_waker_does_not_abort() {
    let (pool, drop_count) = (pool(1), Arc::new(AtomicUsize::new(0)));
    let make_guard = || PanicOnDrop(drop_count.clone());
    let spawn_blocked = |guard: PanicOnDrop, is_payload: bool| {
        let (sender, receiver) = oneshot::channel::<()>();
        let handle = parallel::spawn_on(pool.clone(), async move {
            let _ = receiver.await;
            if is_payload { std::panic::resume_unwind(Box::new(guard)) } else { guard }
        });
        (sender, handle)
    };

    let (_sender, cancelled) = spawn_blocked(make_guard(), false);
    cancelled.cancel();
    for is_payload in [false, true] {
        let (sender, detached) = spawn_blocked(make_guard(), is_payload);
        drop((detached, sender));
    }
    let (sender, mut polled) = spawn_blocked(make_guard(), false);
    let waker = Waker::from(Arc::new(make_guard()));
    assert!(Pin::new(&mut polled).poll(&mut Context::from_waker(&waker)).is_pending());
    drop((waker, sender));
    while !polled.is_finished() {
        std::thread::yield_now();
    }
    drop(polled);

    pool.install(|| ());
    assert_eq!(drop_count.load(SeqCst), 5);
}

#[test]
fn a_panic_in_into_future_or_in_the_destructor_of_a_finished_future_reaches_the_caller() {
    struct PanicOnConversion;
    impl IntoFuture for PanicOnConversion {
        type Output = ();
        type IntoFuture = std::future::Ready<()>;
        fn into_future(self) -> Self::IntoFuture {
            std::panic::resume_unwind(Box::new("in into_future"))
        }
    }
    let panic = std::panic::catch_unwind(|| parallel::spawn(PanicOnConversion)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"in into_future"));

    let guard = PanicOnDrop(Arc::default());
    let future = std::future::poll_fn(move |_| std::task::Poll::Ready(guard.0.load(SeqCst) + size_of_val(&guard)));
    let panic = std::panic::catch_unwind(|| block_on(parallel::spawn(future))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"in a destructor"));
}
