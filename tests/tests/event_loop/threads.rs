use crate::support::*;
use coro_runtime::*;
use std::sync::{Arc, Barrier};
use std::thread;

const WAITERS: usize = 1000;

/// Spawns `WAITERS` tasks and awaits them all, on a small stack.
fn crowd<F: Future + 'static>(task: impl Fn(usize) -> F + Send + 'static) {
    on_small_stack(move || drop(block_on(async { when_all((0..WAITERS).map(|n| spawn(task(n)))).await })));
}

#[test]
fn foreign_mutexes_work_with_a_thousand_waiters() {
    #[coro]
    async fn add(mutexes: Arc<(async_lock::Mutex<usize>, tokio::sync::Mutex<usize>)>) {
        let mut first = mutexes.0.lock().await;
        let before = *first;
        yield_now().await;
        *first = before + 1;
        drop(first);
        let mut second = mutexes.1.lock().await;
        let before = *second;
        sleep(ms(if before == 0 { 20 } else { 0 })).await;
        *second = before + 1;
    }
    let mutexes = Arc::<(_, _)>::default();
    let shared = mutexes.clone();
    crowd(move |_| add(shared.clone()));
    let (first, second) = Arc::into_inner(mutexes).unwrap();
    assert_eq!((first.into_inner(), second.into_inner()), (WAITERS, WAITERS));
}

#[test]
fn foreign_channels_work_with_a_thousand_waiters_and_another_thread() {
    #[coro]
    async fn send(tokio: tokio::sync::mpsc::Sender<usize>, relay: async_channel::Receiver<usize>) {
        tokio.send(relay.recv().await.unwrap()).await.unwrap();
    }
    let ((sender, mut receiver), (feed, relay)) = (tokio::sync::mpsc::channel(1), async_channel::bounded(1));
    let feeder = thread::spawn(move || (0..WAITERS).for_each(|n| feed.send_blocking(n).unwrap()));
    let sum = thread::spawn(move || std::iter::from_fn(|| receiver.blocking_recv()).sum::<usize>());
    crowd(move |_| send(sender.clone(), relay.clone()));
    feeder.join().unwrap();
    assert_eq!(sum.join().unwrap(), (0..WAITERS).sum());
}

#[test]
fn two_loops_wake_each_other_and_tasks_stay_on_their_threads() {
    #[coro]
    async fn relay(from: async_channel::Receiver<u32>, to: async_channel::Sender<u32>, with_sockets: bool) -> u32 {
        let _sockets = if with_sockets { Some(connection().await) } else { None };
        let (home, mut last) = (thread::current().id(), 0);
        while let Ok(n @ ..2000) = from.recv().await {
            assert_eq!(thread::current().id(), home);
            to.send(n + 1).await.unwrap();
            last = n;
        }
        last
    }
    let ((ping, pinged), (pong, ponged)) = (async_channel::bounded(1), async_channel::bounded(1));
    ping.try_send(0).unwrap();
    let other = thread::spawn(|| block_on(relay(pinged, pong, true)));
    assert_eq!((block_on(relay(ponged, ping, false)), other.join().unwrap()), (1999, 1998));
}

#[test]
fn a_wake_after_the_thread_has_ended_is_harmless() {
    let own_waker = || block_on(std::future::poll_fn(|context| std::task::Poll::Ready(context.waker().clone())));
    let stale = thread::spawn(own_waker).join().unwrap();
    let polls = std::cell::Cell::new(0);
    simulate(0, counted(&polls, async { (stale.wake(), sleep(ms(1)).await) }));
    assert_eq!(polls.get(), 2);
}

#[test]
fn blocking_jobs_run_at_once_elsewhere_while_the_loop_goes_on() {
    #[coro]
    async fn main() {
        let barrier = Arc::new(Barrier::new(9));
        let meet = |barrier: Arc<Barrier>| spawn_blocking(move || (barrier.wait(), thread::current().id()).1);
        let jobs: Vec<_> = (0..8).map(|_| meet(barrier.clone())).collect();
        sleep(ms(5)).await;
        meet(barrier).await;
        assert!(!when_all(jobs).await.contains(&thread::current().id()));
    }
    block_on(main());
}

#[test]
fn a_panic_of_a_blocking_job_reaches_its_handle() {
    assert_eq!(panic_of::<()>(|| block_on(async { spawn_blocking(|| panic!("job failed")).await })), "job failed");
}

#[test]
fn a_callback_may_come_at_once_late_or_never() {
    #[coro]
    async fn main(log: Log) {
        assert_eq!(from_callback(|done| done.complete(1)).await, Ok(1));
        assert_eq!(from_callback(|done| drop(thread::spawn(|| done.complete(2)))).await, Ok(2));
        assert_eq!(from_callback::<u8, _>(|done| drop(thread::spawn(|| drop(done)))).await, Err(Abandoned));
        let mut late: Option<Completer<_>> = None;
        assert!(timeout(ms(1), from_callback(|done| late = Some(done))).await.is_err());
        let late = late.unwrap();
        assert!(late.is_cancelled());
        late.complete(log.guard("unused"));
        assert_eq!(log.text(), "unused");
    }
    block_on(main(Log::default()));
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_loop_sleeps_and_does_not_poll() {
    /// How often this thread has gone to sleep, and for how many clock ticks it has run.
    fn usage() -> (u64, u64) {
        let status = std::fs::read_to_string("/proc/thread-self/status").unwrap();
        let switches = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:")).unwrap();
        let running = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        let ticks = running.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
        (switches.trim().parse().unwrap(), ticks.map(|ticks| ticks.parse::<u64>().unwrap()).sum())
    }
    #[coro]
    async fn idle(with_sockets: bool) {
        let sockets = if with_sockets { Some(connection().await) } else { None };
        let before = usage();
        match &sockets {
            Some((client, _)) => assert!(timeout(ms(300), client.read(&mut [0])).await.is_err()),
            None => sleep(ms(300)).await,
        }
        let after = usage();
        assert!(after.0 - before.0 < 20 && after.1 - before.1 < 3, "{before:?} to {after:?}");
    }
    block_on(idle(false));
    block_on(idle(true));
}

#[test]
fn block_on_returns_before_a_detached_blocking_job_ends() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let (reply_sender, replies) = std::sync::mpsc::channel();
    block_on(async { drop(spawn_blocking(move || reply_sender.send(receiver.recv().unwrap()))) });
    sender.send(7).unwrap();
    assert_eq!(replies.recv(), Ok(7));
}
