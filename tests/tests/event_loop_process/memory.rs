use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::*;
use std::alloc::System;
use std::cell::Cell;
use std::io::Result;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

#[global_allocator]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

const CONNECTION_COUNT: usize = 5000;
const ROUND_COUNT: usize = 8;

fn make_random_delay(random: &mut fastrand::Rng) -> Duration {
    Duration::from_millis(random.u64(..60))
}

#[coro]
async fn echo_lines(stream: TcpStream, mut random: fastrand::Rng, open: Rc<()>) -> Result<()> {
    let (mut line, _open) = (Vec::new(), open);
    while stream.read_until(b'\n', &mut line, 64).await? > 0 {
        sleep(make_random_delay(&mut random) / 4).await;
        stream.write_all(&std::mem::take(&mut line)).await?;
    }
    Ok(())
}

#[coro]
async fn serve(listener: TcpListener, mut random: fastrand::Rng, open: Rc<()>) {
    loop {
        let (stream, _) = listener.accept().await.unwrap();
        spawn(echo_lines(stream, random.fork(), open.clone()));
    }
}

#[coro]
async fn send_requests(stream: TcpStream, number: usize) {
    let (request, mut reply) = (format!("request {number}\n"), Vec::new());
    for _ in 0..3 {
        stream.write_all(request.as_bytes()).await.unwrap();
        stream.read_until(b'\n', &mut reply, 64).await.unwrap();
    }
    assert_eq!(reply, request.repeat(3).as_bytes());
}

/// Opens all the connections, then lets each finish, time out or be cancelled. Counts those three.
#[coro]
async fn run_round(server: SocketAddr, random: &mut fastrand::Rng, outcomes: &[Cell<usize>; 3]) {
    let streams = try_when_all((0..CONNECTION_COUNT).map(|_| TcpStream::connect(server))).await.unwrap();
    let supervise = async |(number, stream, request_timeout, cancel_timeout)| {
        let mut task = spawn(timeout(request_timeout, send_requests(stream, number)));
        let outcome = timeout(cancel_timeout, &mut task).await;
        task.cancel();
        outcomes[outcome.map_or(2, |result| usize::from(result.is_err()))].update(|count| count + 1);
    };
    let mut choose_timeout = || if random.bool() { Duration::MAX } else { make_random_delay(random) };
    when_all(
        streams.into_iter().enumerate().map(|(n, stream)| supervise((n, stream, choose_timeout(), choose_timeout()))),
    )
    .await;
}

#[test]
fn a_soak_leaves_no_frame_and_no_descriptor_and_memory_stays_flat() {
    #[coro]
    async fn main(outcomes: &[Cell<usize>; 3]) -> Vec<usize> {
        let (mut random, open, mut heap) = (fastrand::Rng::with_seed(1), Rc::new(()), Vec::with_capacity(ROUND_COUNT));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        spawn(serve(listener, random.fork(), open.clone()));
        for _ in 0..ROUND_COUNT {
            run_round(address, &mut random, outcomes).await;
            while Rc::strong_count(&open) > 2 {
                sleep(Duration::from_millis(5)).await;
            }
            sleep(Duration::from_millis(5)).await;
            heap.push(HEAP.allocated());
        }
        let live: Vec<_> = lifecycle::live_frames().iter().map(|live| (live.function, live.count)).collect();
        assert_eq!(live, [("main", 1), ("serve", 1)]);
        heap
    }
    let _alone = crate::alone();
    let descriptor_limit = 2 * CONNECTION_COUNT as u64 + 100;
    assert!(
        rlimit::increase_nofile_limit(descriptor_limit).unwrap() >= descriptor_limit,
        "this test needs `ulimit -n {descriptor_limit}`"
    );
    let (before, outcomes) = (crate::open_descriptors(), Default::default());
    let heap = block_on(main(&outcomes));
    assert_eq!((lifecycle::live_frames(), crate::open_descriptors()), (vec![], before));
    assert!(outcomes.iter().all(|count| count.get() > 100), "finished, timed out, cancelled: {outcomes:?}");
    // A leak of 16 bytes for each connection would add more than this.
    let (early, late) = (heap[..3].iter().max().unwrap(), heap[ROUND_COUNT - 2..].iter().min().unwrap());
    assert!(*late < early + 300_000, "bytes after each round: {heap:?}");
}

/// Asserts that `run_burst` leaves little more on the heap than there was before, each time.
async fn assert_each_burst_is_freed(run_burst: impl AsyncFn()) {
    let initial_bytes = HEAP.allocated();
    for burst_index in 0..3 {
        run_burst().await;
        let kept_bytes = HEAP.allocated().saturating_sub(initial_bytes);
        // The frame pool keeps up to 256 KiB of each size.
        assert!(kept_bytes < 1 << 20, "{kept_bytes} bytes were kept after burst {burst_index}");
    }
}

#[test]
fn memory_is_freed_after_each_burst() {
    const COUNT: usize = 200_000;
    #[coro]
    async fn sleep_briefly() {
        sleep(Duration::from_millis(1)).await;
    }
    let run_sleepers = async || {
        when_all((0..COUNT).map(|_| spawn(sleep_briefly()))).await;
        sleep_briefly().await;
    };
    let run_without_idling = async || {
        (0..COUNT).for_each(|_| drop(spawn(async {})));
        yield_now().await;
        yield_now().await;
    };
    let (sender, receiver) = mpsc::channel(COUNT);
    let receiver = std::cell::RefCell::new(receiver);
    let fill_channel = async || {
        (0..COUNT).for_each(|number| sender.try_send(number).unwrap());
        while receiver.borrow_mut().try_recv().is_ok() {}
    };
    let _alone = crate::alone();
    block_on(assert_each_burst_is_freed(run_sleepers));
    block_on(assert_each_burst_is_freed(run_without_idling));
    simulate(0, assert_each_burst_is_freed(run_sleepers));
    block_on(assert_each_burst_is_freed(fill_channel));
    futures::executor::block_on(assert_each_burst_is_freed(async || block_on(run_without_idling())));
}

#[test]
fn the_exit_of_a_thread_frees_its_loop_whatever_a_thread_local_holds() {
    type Resources = (Vec<JoinHandle<String>>, time::Sleep, TcpListener);
    thread_local!(static RESOURCES: Cell<Option<Resources>> = const { Cell::new(None) });
    let run_thread = || {
        // A destructor that is registered before the loop's runs after it.
        RESOURCES.set(None);
        block_on(async {
            let handles = (0..1000).map(|number| spawn(async move { number.to_string() })).collect();
            let (mut timer, listener) = (sleep(Duration::MAX), TcpListener::bind("127.0.0.1:0").await.unwrap());
            assert!(timeout(Duration::from_millis(1), when_all((&mut timer, listener.accept()))).await.is_err());
            RESOURCES.set(Some((handles, timer, listener)));
        });
    };
    let _alone = crate::alone();
    let (initial_bytes, descriptor_count) = (HEAP.allocated(), crate::open_descriptors());
    (0..50).for_each(|_| std::thread::spawn(run_thread).join().unwrap());
    // One page of tasks for each thread would be 256,000 bytes.
    assert!(HEAP.allocated() < initial_bytes + 50_000, "{} bytes were kept", HEAP.allocated() - initial_bytes);
    assert_eq!(crate::open_descriptors(), descriptor_count);
}

#[test]
fn cancelled_waits_on_an_idle_socket_leave_nothing() {
    #[coro]
    async fn main() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut heap = [0; 2];
        for heap_bytes in &mut heap {
            for _ in 0..5000 {
                assert!(timeout(Duration::ZERO, when_all([listener.accept(), listener.accept()])).await.is_err());
            }
            *heap_bytes = HEAP.allocated();
        }
        assert!(heap[1] < heap[0] + 40_000, "{heap:?}");
    }
    let _alone = crate::alone();
    block_on(main());
}

#[test]
fn cancelled_async_reads_on_an_idle_socket_leave_little() {
    let _alone = crate::alone();
    block_on(async {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut stream = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let initial_bytes = HEAP.allocated();
        for _ in 0..5000 {
            // Each join has a waker of its own.
            when_any((async { drop(futures::AsyncReadExt::read(&mut stream, &mut [0]).await) }, yield_now())).await;
        }
        assert!(HEAP.allocated() < initial_bytes + 40_000, "{} bytes were kept", HEAP.allocated() - initial_bytes);
    });
}
