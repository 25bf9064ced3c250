//! No waker is replaced or dropped unwoken. Each waiter is a task or a join's child, so only its own wake polls it.

use crate::support::*;
use coro_runtime::net::TcpStream;
use coro_runtime::*;
use futures::{AsyncReadExt, AsyncWriteExt};
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::io::{Read, Write};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// A stream, and the blocking socket of its peer.
fn connect_to_std() -> (Arc<TcpStream>, std::net::TcpStream) {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let peer = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    (Arc::new(TcpStream::from_std(listener.accept().unwrap().0).unwrap()), peer)
}

fn run_on_other_thread<T: Send>(action: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(action).join().unwrap())
}

async fn read_line(stream: Arc<TcpStream>) -> Vec<u8> {
    let mut line = Vec::new();
    stream.read_until(b'\n', &mut line, 100).await.unwrap();
    line
}

#[test]
fn two_tasks_write_through_async_write() {
    const LENGTH: usize = 20 << 20;
    let (stream, peer) = connect_to_std();
    let received_count = block_on_with_timeout(async {
        let write = async |stream: Arc<TcpStream>| AsyncWriteExt::write_all(&mut &*stream, &vec![0; LENGTH]).await;
        let writers = [stream.clone(), stream.clone()].map(|stream| spawn(write(stream)));
        yield_now().await;
        let reader = spawn_blocking(move || std::io::copy(&mut peer.take(2 * LENGTH as u64), &mut std::io::sink()));
        try_when_all(writers).await.unwrap();
        reader.await.unwrap()
    });
    assert_eq!(received_count, 2 * LENGTH as u64);
}

#[test]
fn many_tasks_wait_in_async_read_without_waking_each_other() {
    const READER_COUNT: usize = 100;
    let ((stream, mut peer), poll_count) = (connect_to_std(), Rc::new(Cell::new(0)));
    let read_byte = async |stream: Arc<TcpStream>, poll_count: Rc<Cell<usize>>| {
        counted(&poll_count, AsyncReadExt::read(&mut &*stream, &mut [0])).await.unwrap()
    };
    block_on_with_timeout(async {
        let readers: Vec<_> = (0..READER_COUNT).map(|_| spawn(read_byte(stream.clone(), poll_count.clone()))).collect();
        for _ in 0..100 {
            yield_now().await;
        }
        assert!(poll_count.get() <= 2 * READER_COUNT, "{} polls", poll_count.get());
        peer.write_all(&[0; READER_COUNT]).unwrap();
        assert_eq!(when_all(readers).await, [1; READER_COUNT]);
    });
}

#[test]
fn a_reader_gets_the_line_that_another_loop_has_read_ahead() {
    let (stream, mut peer) = connect_to_std();
    block_on_with_timeout(async {
        let reader = spawn(read_line(stream.clone()));
        yield_now().await;
        peer.write_all(b"one\ntwo\n").unwrap();
        assert_eq!(run_on_other_thread(|| block_on(read_line(stream.clone()))), b"one\n");
        assert_eq!(reader.await, b"two\n");
    });
}

#[test]
fn a_reader_gets_the_bytes_that_a_cancelled_read_puts_back_on_another_thread() {
    let (stream, mut peer) = connect_to_std();
    block_on_with_timeout(async {
        let reader = spawn(read_line(stream.clone()));
        yield_now().await;
        peer.write_all(b"one\n").unwrap();
        let mut buffer = [0; 100];
        let mut read = TcpStream::read_exact(&stream, &mut buffer);
        assert!(run_on_other_thread(|| block_on(timeout(ms(20), &mut read))).is_err());
        yield_now().await;
        run_on_other_thread(|| drop(read));
        assert_eq!(reader.await, b"one\n");
    });
}

#[test]
fn two_loops_wait_for_one_socket_at_once() {
    const LINE_COUNT: usize = 2000;
    let (stream, mut peer) = connect_to_std();
    let read_numbers = || {
        block_on_with_timeout(async {
            let mut numbers = Vec::new();
            while let [digits @ .., b'\n'] = &spawn(read_line(stream.clone())).await[..] {
                numbers.push(str::from_utf8(digits).unwrap().parse::<usize>().unwrap());
            }
            numbers
        })
    };
    let mut numbers = thread::scope(|scope| {
        let readers = [scope.spawn(read_numbers), scope.spawn(read_numbers)];
        peer.set_nodelay(true).unwrap();
        (0..LINE_COUNT).for_each(|number| writeln!(peer, "{number}").unwrap());
        drop(peer);
        readers.map(|reader| reader.join().unwrap()).concat()
    });
    numbers.sort();
    assert!(numbers.into_iter().eq(0..LINE_COUNT));
}

#[test]
fn a_reset_on_another_thread_wakes_the_task_at_the_new_deadline() {
    block_on_with_timeout(async {
        let timer = Arc::new(Mutex::new(sleep(Duration::MAX)));
        let shared_timer = timer.clone();
        let waiter = spawn(poll_fn(move |context| Pin::new(&mut *shared_timer.lock().unwrap()).poll(context)));
        yield_now().await;
        let deadline = Instant::now() + ms(10);
        run_on_other_thread(|| timer.lock().unwrap().reset(deadline));
        waiter.await;
        assert!(Instant::now() >= deadline);
    });
}

#[test]
fn the_children_of_a_join_register_again_with_its_next_loop() {
    let (stream, mut peer) = connect_to_std();
    let [join] = block_on(async {
        let mut join = Box::pin(when_all((sleep(ms(20)), read_line(stream))));
        assert!(poll_once(&mut join).await.is_pending());
        [join]
    });
    peer.write_all(b"one\n").unwrap();
    assert_eq!(run_on_other_thread(|| block_on_with_timeout(join)).1, b"one\n");
}

#[test]
fn closing_a_receiver_wakes_the_task_that_polls_it() {
    simulate(0, async {
        let (_sender, receiver) = mpsc::channel::<()>(1);
        let receiver = Rc::new(RefCell::new(receiver));
        let shared_receiver = receiver.clone();
        let waiter = spawn(poll_fn(move |context| shared_receiver.borrow_mut().poll_recv(context)));
        sleep(ms(1)).await;
        receiver.borrow_mut().close();
        assert_eq!(waiter.await, None);
    });
}
