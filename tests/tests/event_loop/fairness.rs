//! Each test would hang if busy work could starve the rest.

use crate::support::*;
use Busy::*;
use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::*;
use std::future::ready;
use std::time::Duration;

#[derive(Clone, Copy)]
enum Busy {
    Yield,
    Sleep,
    Interval,
    Timeout,
    Channel,
    Socket,
    Buffer,
    EmptyRead,
    EmptyWrite,
    Shutdown,
    Bind,
    Connect,
    Dump,
    Race,
}

const ALL: [Busy; 14] = [
    Yield, Sleep, Interval, Timeout, Channel, Socket, Buffer, EmptyRead, EmptyWrite, Shutdown, Bind, Connect, Dump,
    Race,
];

/// Awaits, for ever, something that is always ready.
#[coro]
async fn spin(how: Busy) {
    let ((sender, mut receiver), mut always) = (mpsc::channel(1), interval(Duration::ZERO));
    let (ended, peer) = connection().await;
    peer.write_all(b"too long").await.unwrap();
    drop(peer);
    let no_address: &[std::net::SocketAddr] = &[];
    loop {
        match how {
            Yield => yield_now().await,
            Sleep => sleep(Duration::ZERO).await,
            Interval => _ = always.tick().await,
            Timeout => timeout(ms(1000), async {}).await.unwrap(),
            Channel => _ = (sender.send(()).await, receiver.recv().await),
            Socket => _ = ended.read(&mut [0]).await,
            Buffer => _ = ended.read_until(b'\n', &mut Vec::new(), 1).await,
            EmptyRead => _ = ended.read_exact(&mut []).await,
            EmptyWrite => _ = ended.write_all(&[]).await,
            Shutdown => _ = ended.shutdown().await,
            Dump => _ = when_any((async { drop(inspect::dump().await) }, yield_now())).await,
            Race => _ = when_any([ready(())]).await,
            Bind => _ = TcpListener::bind(no_address).await,
            Connect => _ = TcpStream::connect(no_address).await,
        }
    }
}

/// Needs a timer, a socket, another task and another thread.
#[coro]
async fn everything() -> u8 {
    sleep(ms(2)).await;
    let ((client, server), mut byte) = (connection().await, [0]);
    spawn(async move { client.write_all(&[spawn_blocking(|| 7).await]).await });
    server.read_exact(&mut byte).await.unwrap();
    byte[0]
}

#[test]
fn a_busy_task_starves_nothing() {
    for how in ALL {
        assert_eq!(block_on(async { (spawn(spin(how)), everything().await).1 }), 7);
    }
}

#[test]
fn busy_work_still_times_out() {
    for how in ALL {
        assert_eq!(block_on(timeout(ms(5), spin(how))), Err(Elapsed));
    }
}

#[test]
fn busy_children_starve_no_sibling() {
    for how in ALL {
        let busy = when_all((0..20).map(|_| spin(how)));
        assert_eq!(block_on(when_any((async { busy.await.len() as u8 }, everything()))), (1, 7));
    }
}

#[test]
fn an_executor_nested_in_a_task_still_finishes() {
    let ((sender, mut receiver), mut sum) = (mpsc::channel(1), 0);
    let nested = async {
        for n in 0..200 {
            sender.send(n).await.unwrap();
            sum += receiver.recv().await.unwrap();
        }
    };
    block_on(async { futures::executor::block_on(nested) });
    assert_eq!(sum, (0..200).sum());
}

#[test]
fn a_race_in_a_loop_sees_its_deadline_while_another_child_is_always_ready() {
    block_on(async {
        let (sender, mut receiver) = mpsc::channel(1000);
        spawn(async move { while sender.send(()).await.is_ok() {} });
        let mut deadline = sleep(ms(10));
        while when_any((async { receiver.recv().await.unwrap() }, &mut deadline)).await.0 == 0 {}
        assert!(deadline.is_elapsed());

        let mut deadline = sleep(ms(10));
        while when_any((ready(()), &mut deadline)).await.0 == 0 {}
        assert!(deadline.is_elapsed());
    });
}

#[test]
fn each_child_of_a_race_in_a_loop_wins_on_any_executor() {
    async fn count_winners(child_count: usize, yield_count: usize) -> usize {
        let mut winners = std::collections::BTreeSet::new();
        for _ in 0..40 * child_count {
            let make_child = |_| async {
                for _ in 0..yield_count {
                    yield_now().await;
                }
            };
            winners.insert(when_any((0..child_count).map(make_child)).await.unwrap().0);
        }
        winners.len()
    }
    for (child_count, yield_count) in [(2, 0), (2, 1), (12, 0), (17, 1), (300, 0)] {
        assert_eq!(block_on(count_winners(child_count, yield_count)), child_count);
        assert_eq!(futures::executor::block_on(count_winners(child_count, yield_count)), child_count);
    }
}

#[test]
fn the_lowest_index_wins_the_first_races_of_each_run() {
    for _ in 0..3 {
        block_on(async {
            for _ in 0..32 {
                assert_eq!(when_any([ready('a'), ready('b')]).await, Some((0, 'a')));
            }
        });
    }
}

#[test]
fn the_budget_does_not_turn_finished_work_into_elapsed() {
    const DURATION: Duration = Duration::from_secs(1);
    let make_sleeps = |count| (0..count).map(|_| sleep(DURATION));
    for count in [100, 200, 20_000] {
        let join = async { when_all(make_sleeps(count)).await.len() };
        assert_eq!(simulate(0, timeout(DURATION, join)), Ok(count));
        let foreign_join = async { futures::future::join_all(make_sleeps(count)).await.len() };
        assert_eq!(simulate(0, timeout(DURATION, foreign_join)), Ok(count));

        let receive_buffered = async |delay| {
            let (sender, mut receiver) = mpsc::channel(count);
            (0..count).for_each(|_| sender.try_send(()).unwrap());
            drop(sender);
            sleep(delay).await;
            futures::StreamExt::count(futures::stream::poll_fn(|context| receiver.poll_recv(context))).await
        };
        assert_eq!(simulate(0, timeout(DURATION, receive_buffered(DURATION))), Ok(count));
        assert_eq!(block_on(timeout(Duration::ZERO, receive_buffered(Duration::ZERO))), Ok(count));
    }
}

#[test]
fn endless_work_that_starts_at_its_deadline_times_out() {
    let spin_forever = async {
        loop {
            sleep(Duration::ZERO).await;
        }
    };
    assert!(simulate(0, timeout(Duration::ZERO, spin_forever)).is_err());
}
