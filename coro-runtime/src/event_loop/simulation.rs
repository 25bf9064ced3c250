//! The deterministic mode, for tests.

use super::driver::{self, Driver};
use super::inspect;
#[cfg(feature = "net")]
use super::net::reactor;
use super::tasks::{Mode, Slot};
use super::time::timers;
use crate::external_wait::WaitCounter;
use crate::random::Random;
use core::time::Duration;

/// How often, in real time, a simulation that waits for a socket or a thread checks that a task still needs it.
const DEADLOCK_CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// As [`block_on`](crate::block_on), with virtual time and a ready order that `seed` shuffles. The
/// same seed gives the same order.
///
/// Time stands still while a task is ready, and jumps to the next timer when none is. Read it with
/// [`time::now`](crate::time::now).
///
/// ```
/// use coro_runtime::{coro, simulate, sleep, time};
/// use std::time::Duration;
///
/// #[coro]
/// async fn nap() -> Duration {
///     let start = time::now();
///     sleep(Duration::from_secs(3600)).await;
///     time::now() - start
/// }
///
/// assert_eq!(simulate(7, nap()), Duration::from_secs(3600));
/// ```
///
/// # Panics
/// As `block_on` does. A deadlock is a panic too, whose message has the seed and the
/// [dump](crate::inspect::dump): no task is ready, and none waits for a timer, a socket, a
/// [callback](crate::from_callback) or a `parallel` task.
#[track_caller]
pub fn simulate<F: IntoFuture>(seed: u64, main: F) -> F::Output {
    driver::run(main, Mode::Simulation, |driver, main| run_in_virtual_time(driver, main, seed))
}

fn run_in_virtual_time(driver: &Driver<'_>, main: &Slot, seed: u64) {
    let (mut random, external_waits) = (Random(seed), WaitCounter::new());
    loop {
        driver.scheduler.tasks.begin_batch_of_one(|ready_count| (random.next_u64() % ready_count as u64) as usize);
        driver.scheduler.should_poll_events.set(true);
        if driver.poll_tasks(main) {
            return;
        }
        driver.poll_events(Some(Duration::ZERO));
        if driver.is_idle() && !timers::advance_virtual_time() && !wait_in_real_time(driver, &external_waits) {
            let dump = inspect::dump_tasks();
            panic!("deadlock with seed {seed}: every task waits, and nothing is left to wake one\n{dump}");
        }
    }
}

/// Waits for a socket or another thread, or returns `false` if nothing can wake a task.
fn wait_in_real_time(driver: &Driver<'_>, external_waits: &WaitCounter) -> bool {
    let has_waits = external_waits.has_waits();
    #[cfg(feature = "net")]
    let has_waits = has_waits || reactor::has_waiters();
    driver.poll_events(Some(if has_waits { DEADLOCK_CHECK_INTERVAL } else { Duration::ZERO }));
    #[cfg(feature = "net")]
    if driver.is_idle() {
        // A cancelled `AsyncRead` or `AsyncWrite` call leaves its waker. Only the tasks that still wait register again.
        reactor::wake_all();
        // They run as one batch, so that the length of the wait does not advance the random sequence.
        driver.scheduler.tasks.begin_batch();
    }
    has_waits || !driver.is_idle()
}
