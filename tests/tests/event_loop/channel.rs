use crate::support::*;
use coro_runtime::mpsc::{SendError, Sender, TryRecvError, TrySendError, channel};
use coro_runtime::*;
use std::task::Poll;

#[test]
fn waiting_senders_are_served_in_order() {
    #[coro]
    async fn send(sender: Sender<u32>, n: u32) {
        sender.send(n).await.unwrap();
    }
    #[coro]
    async fn main() {
        let (sender, mut receiver) = channel(2);
        (0..1000).for_each(|n| drop(spawn(send(sender.clone(), n))));
        yield_now().await;
        assert_eq!(receiver.len(), 2);
        assert_eq!(receiver.recv().await, Some(0));
        assert_eq!(sender.try_send(9), Err(TrySendError::Full(9)), "the room is the first waiter's");
        drop(sender);
        for n in 1..1000 {
            assert_eq!(receiver.recv().await, Some(n));
        }
        assert_eq!(receiver.recv().await, None);
    }
    on_small_stack(|| block_on(main()));
}

#[test]
fn a_cancelled_sender_passes_on_its_room() {
    simulate(0, async {
        let (sender, mut receiver) = channel(1);
        sender.try_send(0).unwrap();
        let mut sends = [1, 2, 3].map(|n| sender.send(n));
        for send in &mut sends {
            assert!(poll_once(send).await.is_pending());
        }
        let [granted, waiting, mut last] = sends;
        assert_eq!(receiver.try_recv(), Ok(0));
        drop((waiting, granted));
        assert_eq!(poll_once(&mut last).await, Poll::Ready(Ok(())));
        assert_eq!((receiver.try_recv(), receiver.try_recv()), (Ok(3), Err(TryRecvError::Empty)));
        assert_eq!(sender.capacity(), 1);
    });
}

#[test]
fn no_message_is_lost_or_repeated_under_timeouts() {
    #[coro]
    async fn produce(sender: Sender<u64>, first: u64, mut random: fastrand::Rng) {
        for n in first..first + 50 {
            loop {
                if let Ok(permit) = timeout(ms(random.u64(..3)), sender.reserve()).await {
                    break permit.unwrap().send(n);
                }
            }
        }
    }
    #[coro]
    async fn main(mut random: fastrand::Rng) -> Vec<u64> {
        let ((sender, mut receiver), mut seen) = (channel(2), Vec::new());
        (0..4).for_each(|n| drop(spawn(produce(sender.clone(), n * 50, random.fork()))));
        drop(sender);
        loop {
            match timeout(ms(random.u64(..2)), receiver.recv()).await {
                Ok(Some(n)) => seen.push(n),
                Ok(None) => return seen,
                Err(Elapsed) => {}
            }
            sleep(ms(random.u64(..3))).await;
        }
    }
    for seed in 0..20 {
        let mut seen = simulate(seed, main(fastrand::Rng::with_seed(seed)));
        seen.sort();
        assert_eq!(seen, (0..200).collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn closing_fails_the_senders_and_keeps_what_was_sent_or_reserved() {
    simulate(0, async {
        let (sender, mut receiver) = channel(2);
        sender.try_send(1).unwrap();
        let (permit, other) = (sender.reserve().await.unwrap(), sender.clone());
        let waiting = spawn(async move { other.send(3).await });
        sleep(ms(1)).await;
        receiver.close();
        assert_eq!(waiting.await, Err(SendError(3)));
        assert_eq!((receiver.try_recv(), receiver.try_recv()), (Ok(1), Err(TryRecvError::Empty)));
        permit.send(2);
        assert_eq!((receiver.recv().await, receiver.recv().await), (Some(2), None));
    });
}

#[test]
fn dropping_the_receiver_drops_the_messages() {
    let ((sender, receiver), log) = (channel(1), Log::default());
    assert!(sender.try_send(log.guard("unread")).is_ok());
    drop(receiver);
    assert!(sender.is_closed());
    assert_eq!(log.text(), "unread");
}

#[test]
fn a_capacity_of_zero_is_refused_and_a_huge_one_is_not_allocated() {
    assert!(panic_of(|| channel::<u8>(0)).contains("at least one message"));
    assert_eq!(channel::<u64>(usize::MAX).0.capacity(), usize::MAX);
}
