use crate::support::*;
use coro_runtime::time::now;
use coro_runtime::*;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

const YEAR: Duration = Duration::from_secs(365 * 86_400);

#[test]
fn virtual_time_jumps_and_real_time_comes_back() {
    #[coro]
    async fn wait(duration: Duration) -> Duration {
        let start = now();
        sleep(duration).await;
        now() - start
    }
    assert_eq!(simulate(0, wait(YEAR)), YEAR);
    let start = Instant::now();
    block_on(wait(ms(5)));
    assert!(start.elapsed() >= ms(5));
}

#[test]
fn a_seed_shuffles_the_order_and_replays_it() {
    #[coro]
    async fn step(log: Log, name: char) {
        log.push(name);
        sleep(ms(1)).await;
        spawn_blocking(|| ()).await;
        log.push(name);
    }
    let order = |seed| {
        let log = Log::default();
        simulate(seed, async { when_all(['a', 'b', 'c'].map(|name| spawn(step(log.clone(), name)))).await });
        log.text()
    };
    let orders: Vec<_> = (0..400).map(order).collect();
    assert_eq!(orders, (0..400).map(order).collect::<Vec<_>>());
    assert_eq!(orders.iter().collect::<BTreeSet<_>>().len(), 36, "every order of both steps comes up");
}

#[test]
fn a_deadlock_fails_with_the_seed_and_the_dump() {
    #[coro]
    async fn starve() {
        let (_sender, mut receiver) = mpsc::channel::<()>(1);
        receiver.recv().await;
    }
    #[coro]
    async fn main() {
        let (client, _server) = connection().await;
        assert!(timeout(ms(1), client.read(&mut [0])).await.is_err());
        spawn(sleep(Duration::MAX));
        spawn(starve()).await;
    }
    let message = panic_of(|| simulate(99, main()));
    assert!(message.starts_with("deadlock with seed 99"), "{message}");
    assert!(message.contains("main, state 3") && message.contains("starve, state 1"), "{message}");
}

#[test]
fn waiting_for_a_thread_or_a_socket_is_no_deadlock() {
    fn later(action: impl FnOnce() + Send + 'static) {
        std::thread::spawn(|| (std::thread::sleep(ms(10)), action()));
    }
    #[coro]
    async fn main() {
        assert_eq!(from_callback(|done| later(|| done.complete(1))).await, Ok(1));
        assert_eq!(timeout(ms(1), spawn_blocking(|| std::thread::sleep(ms(10)))).await, Ok(()));
        let (client, server) = connection().await;
        later(|| drop(server));
        assert_eq!(client.read(&mut [0]).await.unwrap(), 0);
    }
    simulate(0, main());
}

#[test]
fn one_seed_runs_blocking_jobs_in_one_order() {
    let get_order = |seed| {
        let counter = Arc::new(AtomicUsize::new(0));
        let spawn_job = |_| {
            let counter = counter.clone();
            spawn_blocking(move || (std::thread::yield_now(), counter.fetch_add(1, SeqCst)).1)
        };
        simulate(seed, async { when_all((0..4).map(spawn_job)).await })
    };
    assert_eq!((0..200).map(|_| get_order(7)).collect::<BTreeSet<_>>().len(), 1);
    assert_eq!((0..400).map(get_order).collect::<BTreeSet<_>>().len(), 24, "the seed chooses among all orders");
}

#[test]
fn a_blocking_job_starts_after_its_spawner_suspends_and_runs_even_if_cancelled() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let (reply_sender, replies) = std::sync::mpsc::channel();
    simulate(0, async {
        spawn_blocking(move || reply_sender.send(receiver.recv().unwrap())).cancel();
        sender.send(7).unwrap();
    });
    assert_eq!(replies.try_recv(), Ok(7));
}

#[test]
fn waiting_for_a_parallel_task_is_no_deadlock() {
    assert_eq!(simulate(0, async { parallel::spawn(async { (std::thread::sleep(ms(30)), 1).1 }).await }), 1);
}

#[test]
fn a_deadlock_is_reported_after_a_wait_that_has_ended_or_was_cancelled() {
    fn assert_deadlock_after<T>(prelude: impl Future<Output = T>) {
        let message = panic_of(|| simulate(0, async { (prelude.await, std::future::pending::<()>().await) }));
        assert!(message.starts_with("deadlock"), "{message}");
    }
    assert_deadlock_after(async {
        let (client, server) = connection().await;
        assert!(timeout(ms(1), futures::AsyncReadExt::read(&mut &client, &mut [0])).await.is_err());
        (client, server)
    });
    assert_deadlock_after(async {
        let (client, server) = connection().await;
        let mut buffer = [0];
        let mut read = client.read(&mut buffer);
        assert!(poll_once(&mut read).await.is_pending());
        std::thread::scope(|scope| scope.spawn(|| drop(read)).join().unwrap());
        (client, server)
    });
    assert_deadlock_after(async {
        let (sender, completers) = std::sync::mpsc::channel();
        let mut result = from_callback(move |done| sender.send(done).unwrap());
        assert!(poll_once(&mut result).await.is_pending());
        std::thread::spawn(move || completers.recv().unwrap().complete(()));
        [result]
    });
    assert_deadlock_after(async {
        let (sender, receiver) = futures::channel::oneshot::channel::<()>();
        assert!(timeout(ms(1), parallel::spawn(receiver)).await.is_err());
        sender
    });
}
