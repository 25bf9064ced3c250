//! Awaiters as the children of joins and timeouts.

use crate::support::*;
use coro_runtime::*;
use std::cell::Cell;
use std::pin::Pin;

/// Waits until the resumer that it stores is used.
struct StoreResumer<'a>(&'a Cell<Option<Resumer>>);

impl Awaiter for StoreResumer<'_> {
    type Output = u32;

    fn await_suspend(self: Pin<&mut Self>, caller: Caller<'_>) -> Suspend<'_> {
        self.0.set(Some(caller.resumer()));
        Suspend::Yes
    }

    fn await_resume(self: Pin<&mut Self>) -> u32 {
        7
    }
}

struct Checkpoint;

impl IntoAwaiter for Checkpoint {
    type Awaiter = SuspendAlways;

    fn into_awaiter(self) -> SuspendAlways {
        SuspendAlways
    }
}

#[test]
fn an_awaiter_times_out_or_is_resumed() {
    #[coro]
    async fn main() {
        let resumer = Cell::new(None);
        assert_eq!(timeout(ms(5), StoreResumer(&resumer)).await, Err(Elapsed));
        let resume_later = async { (sleep(ms(1)).await, resumer.take().unwrap().resume()).0 };
        assert_eq!(when_all((timeout(ms(5), StoreResumer(&resumer)), resume_later)).await, (Ok(7), ()));
    }
    simulate(0, main());
}

#[test]
fn each_join_takes_awaiters_beside_futures() {
    let resumer = Cell::new(None);
    assert_eq!(block_on(when_all((SuspendNever, Checkpoint, async { 1 }))), ((), (), 1));
    assert_eq!(block_on(when_all([Checkpoint, Checkpoint])).len(), 2);
    assert_eq!(block_on(when_any((StoreResumer(&resumer), async { 1 }))), (1, 1));
    let join = when_all((SuspendAlways, timeout(ms(60_000), Checkpoint)));
    assert_eq!(std::thread::spawn(|| block_on(join)).join().unwrap(), ((), Ok(())));
}

#[test]
fn a_timeout_cancels_the_coroutine_that_its_awaiter_has_transferred_to() {
    struct Lazy(Handle<'static, LazyPromise>);
    #[derive(Default)]
    struct LazyPromise;
    impl AwaitAsIs for LazyPromise {}
    impl Promise for LazyPromise {
        type Return = ();
        fn return_value(&self, (): ()) {}
    }
    impl Coroutine<'static> for Lazy {
        type Promise = LazyPromise;
        fn get_return_object(handle: Handle<'static, LazyPromise>) -> Self {
            Self(handle)
        }
    }
    #[coro]
    fn sleep_and_log(log: Log, milliseconds: u64) -> Lazy {
        let _guard = log.guard("dropped");
        sleep(ms(milliseconds)).await;
        log.push("finished");
    }
    for (milliseconds, expected_result, expected_log) in [(1, Ok(()), "finished dropped"), (9, Err(Elapsed), "dropped")]
    {
        let log = Log::default();
        let Lazy(mut handle) = sleep_and_log(log.clone(), milliseconds);
        assert_eq!(simulate(0, timeout(ms(5), &mut handle)), expected_result);
        assert_eq!((log.text().as_str(), handle.done()), (expected_log, true));
    }
}
