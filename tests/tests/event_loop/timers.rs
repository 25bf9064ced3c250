use crate::support::*;
use coro_runtime::time::{MissedTickBehavior, now};
use coro_runtime::*;
use std::future::{pending, ready};
use std::time::{Duration, Instant};

#[test]
fn a_timer_never_fires_early() {
    #[coro]
    async fn check(duration: Duration) {
        let start = Instant::now();
        sleep(duration).await;
        assert!(start.elapsed() >= duration);
        sleep_until(start + 2 * duration).await;
        assert!(start.elapsed() >= 2 * duration);
        assert_eq!(timeout(duration, pending::<()>()).await, Err(Elapsed));
        assert!(start.elapsed() >= 3 * duration);
    }
    block_on(when_all((0..500).map(|n| check(Duration::from_nanos(n * 31_013)))));
}

#[test]
fn timers_fire_by_deadline_and_then_in_the_order_of_arming() {
    let log = Log::default();
    let nap = async |(name, milliseconds)| {
        sleep(ms(milliseconds)).await;
        log.push(name);
    };
    simulate(0, when_all([("d", 86_400_000), ("b", 500), ("c", 500), ("a", 1)].map(nap)));
    assert_eq!(log.text(), "a b c d");
}

#[test]
fn every_duration_and_instant_is_valid() {
    #[coro]
    async fn main() {
        for long in [Duration::MAX, Duration::from_secs(u64::MAX / 2), Duration::from_nanos(u64::MAX)] {
            assert_eq!(timeout(ms(1), sleep(long)).await, Err(Elapsed));
            assert_eq!(timeout(long, sleep(ms(1))).await, Ok(()));
            assert!(sleep(long).deadline() > now());
            let mut once = interval(long);
            once.tick().await;
            assert!(timeout(ms(1), once.tick()).await.is_err());
        }
        assert!(poll_once(&mut sleep(Duration::ZERO)).await.is_ready());
        let long_ago = now() - Duration::from_secs(1 << 40);
        assert!(poll_once(&mut sleep_until(long_ago)).await.is_ready());
        let mut always = interval(Duration::ZERO);
        assert_eq!(always.tick().await, always.tick().await);
    }
    block_on(main());
    simulate(0, main());
}

#[test]
fn a_timeout_drops_its_work_as_it_expires() {
    #[coro]
    async fn main(log: Log) {
        let guard = log.guard("dropped");
        let mut limited = Box::pin(timeout(ms(5), async move { (guard, pending::<()>().await).1 }));
        assert_eq!(limited.as_mut().await, Err(Elapsed));
        assert_eq!(log.text(), "dropped");
    }
    simulate(0, main(Log::default()));
}

#[test]
fn work_that_is_ready_beats_its_timeout() {
    assert_eq!(block_on(timeout(Duration::ZERO, ready(1))), Ok(1));
    assert_eq!(simulate(0, async { timeout(ms(5), sleep(ms(5))).await }), Ok(()));
}

#[test]
fn the_earlier_of_nested_timeouts_wins() {
    let nested = |outer, inner| simulate(0, timeout(ms(outer), timeout(ms(inner), pending::<()>())));
    assert_eq!(nested(10, 5), Ok(Err(Elapsed)));
    assert_eq!(nested(5, 10), Err(Elapsed));
}

#[test]
fn a_sleep_counts_from_its_creation_and_can_be_reset() {
    #[coro]
    async fn main() {
        let (start, mut nap) = (now(), sleep(ms(100)));
        sleep(ms(60)).await;
        (&mut nap).await;
        assert_eq!(now() - start, ms(100));
        nap.reset(start + ms(900));
        assert!(!nap.is_elapsed() && poll_once(&mut nap).await.is_pending());
        nap.reset(start + ms(300));
        nap.await;
        assert_eq!(now() - start, ms(300));
    }
    simulate(0, main());
}

#[test]
fn a_sleep_wakes_whoever_polled_it_last() {
    #[coro]
    async fn main() {
        let mut nap = sleep(ms(5));
        assert!(poll_once(&mut nap).await.is_pending());
        spawn(nap).await;
    }
    simulate(0, main());
}

#[test]
fn a_sleep_moves_between_runs_and_threads() {
    let (start, armed) = (Instant::now(), || {
        block_on(async {
            let mut nap = sleep(ms(20));
            let _ = poll_once(&mut nap).await;
            [nap]
        })
    });
    let ([here], [there], [dropped]) = (armed(), armed(), armed());
    std::thread::spawn(|| (drop(dropped), block_on(there))).join().unwrap();
    simulate(0, async { sleep(ms(3_600_000)).await });
    block_on(here);
    assert!(start.elapsed() >= ms(20));
}

#[test]
fn an_interval_handles_missed_ticks_as_told() {
    #[coro]
    async fn ticks(behavior: MissedTickBehavior) -> Vec<u128> {
        let (start, mut every, mut seen) = (now(), interval(ms(10)), Vec::new());
        every.set_missed_tick_behavior(behavior);
        for tick in 0..5 {
            every.tick().await;
            seen.push((now() - start).as_millis());
            sleep(ms(if tick == 1 { 25 } else { 0 })).await;
        }
        seen
    }
    assert_eq!(simulate(0, ticks(MissedTickBehavior::Burst)), [0, 10, 35, 35, 40]);
    assert_eq!(simulate(0, ticks(MissedTickBehavior::Delay)), [0, 10, 35, 45, 55]);
    assert_eq!(simulate(0, ticks(MissedTickBehavior::Skip)), [0, 10, 35, 40, 50]);
}
