//! Operations that each finish unless a wake is lost, and that may be cancelled at any suspension.

use crate::sockets;
use coro_runtime::*;
use fastrand::Rng;
use futures::FutureExt;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, resume_unwind};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

pub fn choose_delay(random: &mut Rng) -> Duration {
    Duration::from_micros(random.u64(..2000))
}

/// Starts `action` on a new thread.
pub fn spawn_thread<T: Send + 'static>(action: impl FnOnce() -> T + Send + 'static) -> impl Future<Output = T> {
    from_callback(|done| drop(thread::spawn(|| done.complete(action())))).map(Result::unwrap)
}

/// Runs a random tree of operations, at most `depth` levels deep.
#[coro]
pub fn run_random(mut random: Rng, depth: u32) -> Task<'static, ()> {
    let Some(child_depth) = depth.checked_sub(1) else { return run_random_leaf(random).await };
    let (choice, child_count, delay) = (random.u8(..10), random.usize(1..4), choose_delay(&mut random));
    let thread_random = random.fork();
    let mut make_child = move || run_random(random.fork(), child_depth);
    match choice {
        0 => spawn(make_child()).await,
        1 => {
            spawn(make_child());
            make_child().await;
        }
        2 => {
            let task = spawn(make_child());
            sleep(delay).await;
            task.cancel();
        }
        3 => _ = timeout(delay, make_child()).await,
        4 => _ = when_any((0..child_count).map(|_| make_child())).await,
        5 => spawn_thread(move || block_on(run_random(thread_random, child_depth))).await,
        6 => {
            let panic_later = sleep(delay).map(|()| resume_unwind(Box::new(())));
            let task = spawn(when_all((make_child(), panic_later)));
            assert!(AssertUnwindSafe(task).catch_unwind().await.is_err());
        }
        7 => {
            // The work goes on after each timeout.
            let mut child = when_all([make_child()]);
            while timeout(delay + Duration::from_micros(500), &mut child).await.is_err() {}
        }
        _ => _ = when_all((0..child_count).map(|_| make_child())).await,
    }
}

#[coro]
async fn run_random_leaf(mut random: Rng) {
    let (delay, number) = (choose_delay(&mut random), random.u64(1..200));
    match random.u8(..10) {
        0 => sleep(delay).await,
        1 => assert_eq!(spawn_blocking(move || (thread::sleep(delay), number).1).await, number),
        2 => assert_eq!(parallel::spawn(count_leaves(number)).await, number),
        3 => {
            let task = parallel::spawn(count_leaves(number));
            yield_now().await;
            task.cancel();
        }
        4 => exchange_messages(number, delay).await,
        5 => reset_on_other_thread(delay).await,
        6 => move_pending_join(delay).await,
        7 => assert!(!inspect::dump().await.tasks.is_empty()),
        _ => sockets::transfer_lines(random).await,
    }
}

#[coro]
fn count_leaves(count: u64) -> SendTask<'static, u64> {
    if count == 1 {
        yield_now().await;
        return 1;
    }
    let other_half = parallel::spawn(count_leaves(count / 2));
    count_leaves(count - count / 2).await + other_half.await
}

#[coro]
async fn exchange_messages(count: u64, receive_timeout: Duration) {
    let (sender, mut receiver) = mpsc::channel(2);
    for sender in [sender.clone(), sender] {
        spawn(async move {
            for number in 1..=count {
                let _ = sender.send(number).await;
            }
        });
    }
    let mut sum = 0;
    loop {
        match timeout(receive_timeout, receiver.recv()).await {
            Ok(Some(number)) => sum += number,
            Ok(None) => break,
            Err(Elapsed) => yield_now().await,
        }
    }
    assert_eq!(sum, count * (count + 1));
}

#[coro]
async fn reset_on_other_thread(delay: Duration) {
    let timer = Arc::new(Mutex::new(sleep(Duration::MAX)));
    let shared_timer = timer.clone();
    let deadline = Instant::now() + delay;
    thread::spawn(move || shared_timer.lock().unwrap().reset(deadline));
    poll_fn(|context| Pin::new(&mut *timer.lock().unwrap()).poll(context)).await;
    assert!(Instant::now() >= deadline);
}

/// The children register with one loop, whose thread then ends, and finish on another.
#[coro]
async fn move_pending_join(delay: Duration) {
    let start_join = async move {
        let mut join = when_all([sleep(delay), sleep(2 * delay)]);
        poll_fn(|context| std::task::Poll::Ready(Pin::new(&mut join).poll(context))).await.is_pending().then_some(join)
    };
    if let Some(join) = spawn_thread(|| block_on(start_join)).await {
        assert_eq!(join.await.len(), 2);
    }
}
