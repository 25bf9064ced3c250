//! Cancels one coroutine at each of its suspensions in turn.

use crate::support::*;
use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::*;
use std::cell::Cell;
use std::future::{pending, poll_fn};
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

/// Suspends in each of the loop's operations, with `token` and a connection to `peer` in hand.
#[coro]
async fn tour(peer: &TcpListener, full: &mpsc::Sender<u8>, token: Rc<()>) {
    let nap = async |milliseconds, _token: Rc<()>| sleep(ms(milliseconds)).await;
    let stream = TcpStream::connect(peer.local_addr().unwrap()).await.unwrap();
    yield_now().await;
    when_all((nap(1, token.clone()), when_any([nap(2, token.clone()), nap(3, token.clone())]))).await;
    let mut every = interval(ms(1));
    every.tick().await;
    every.tick().await;
    assert!(timeout(ms(1), full.send(1)).await.is_err());
    assert!(timeout(ms(1), mpsc::channel::<()>(1).1.recv()).await.is_err());
    assert!(timeout(ms(1), stream.read_until(0, &mut Vec::new(), 9)).await.is_err());
    assert!(timeout(ms(1), stream.read_exact(&mut [0])).await.is_err());
    assert!(timeout(ms(1), stream.write_all(&vec![0; 16 << 20])).await.is_err());
    assert!(timeout(ms(1), TcpListener::bind("127.0.0.1:0").await.unwrap().accept()).await.is_err());
    spawn_blocking(|| ()).await;
}

/// Drops `work` at its suspension with the number `at`. Gives `false` if it finishes first.
async fn cancel_at(mut at: usize, work: impl Future) -> bool {
    let mut work = pin!(work);
    poll_fn(|context| match work.as_mut().poll(context) {
        Poll::Ready(_) => Poll::Ready(false),
        Poll::Pending if at == 0 => Poll::Ready(true),
        Poll::Pending => (at -= 1, Poll::Pending).1,
    })
    .await
}

#[test]
fn cancellation_at_each_suspension_leaves_nothing_behind() {
    #[coro]
    async fn main(at: usize, cancelled: &Cell<bool>, waited: &Cell<Option<Duration>>) {
        let (peer, token) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Rc::new(()));
        let (full, mut receiver) = mpsc::channel(1);
        full.try_send(0).unwrap();
        cancelled.set(cancel_at(at, tour(&peer, &full, token.clone())).await);
        assert_eq!(Rc::strong_count(&token), 1);
        assert_eq!((receiver.try_recv(), full.capacity()), (Ok(0), 1));
        let (stream, _) = peer.accept().await.unwrap();
        stream.read_to_end(&mut Vec::new(), usize::MAX).await.unwrap();
        // Only a loop with no timer and no wait for a socket reports a deadlock without moving time on.
        let end = time::now();
        let _check = OnDrop(Some(|| waited.set(Some(time::now() - end))));
        pending::<()>().await;
    }
    let is_cancelled = |&at: &usize| {
        let (cancelled, waited) = Default::default();
        let message = panic_of(|| simulate(0, main(at, &cancelled, &waited)));
        assert!(message.starts_with("deadlock"), "{message}");
        assert_eq!(waited.get(), Some(Duration::ZERO), "a timer outlived the cancellation at {at}");
        cancelled.get()
    };
    let suspensions = (0..).take_while(is_cancelled).count();
    assert!(suspensions >= 10, "the tour has only {suspensions} suspensions");
}
