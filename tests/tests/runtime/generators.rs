//! `Generator`.

use crate::support::{Guard, Latest, log, logged, panic_of, raise};
use coro_runtime::{Awaiter, Coroutine, Generator, Handle, SendGenerator, Sendable, SuspendAlways, YieldValue, coro};
use std::iter::FusedIterator;

#[coro]
fn guarded(name: &'static str, items: u32) -> Generator<'static, u32> {
    let _guard = Guard(name);
    for item in 0..items {
        log(item);
        co_yield!(item);
    }
}

#[test]
fn a_generator_runs_only_as_far_as_it_is_pulled() {
    let mut items = guarded("body", 3);
    assert_eq!(logged(), "");
    assert_eq!((items.next(), logged().as_str()), (Some(0), "0"));
    drop(items);
    assert_eq!(logged(), "drop body");
}

#[test]
fn a_generator_is_fused() {
    fn pulls(mut items: impl FusedIterator<Item = u32>) -> [Option<u32>; 4] {
        [(); 4].map(|()| items.next())
    }
    assert_eq!(pulls(guarded("body", 1)), [Some(0), None, None, None]);
    assert_eq!(logged(), "0, drop body");
}

#[test]
fn each_item_is_dropped_once_by_its_consumer() {
    #[coro]
    fn guards() -> Generator<'static, Guard> {
        co_yield!(Guard("first"));
        co_yield_from!([Guard("second"), Guard("third")]);
    }
    let pulled: Vec<_> = guards().take(2).collect();
    assert_eq!(logged(), "drop third");
    drop(pulled);
    assert_eq!(logged(), "drop first, drop second");
}

#[test]
fn items_may_borrow_from_parameters() {
    #[coro]
    fn ends<T>(items: &mut [T]) -> Generator<'_, &mut T> {
        if let [first, middle @ .., last] = items {
            co_yield!(first);
            co_yield!(last);
            co_yield_from!(ends(middle));
        }
    }
    let mut order = [0; 4];
    ends(&mut order).zip(1..).for_each(|(item, rank)| *item = rank);
    assert_eq!(order, [1, 3, 4, 2]);
}

#[coro]
fn around(inner: Generator<'_, u32>) -> Generator<'_, u32> {
    let _guard = Guard("outer");
    co_yield!(100);
    co_yield_from!(inner);
    co_yield!(200);
}

#[test]
fn delegation_takes_a_generator_in_any_state() {
    let all = [100, 0, 1, 2, 200];
    for pulled in 0..=all.len() + 1 {
        let mut inner = around(guarded("inner", 3));
        (0..pulled).for_each(|_| _ = inner.next());
        let expected = [100].into_iter().chain(all.into_iter().skip(pulled)).chain([200]);
        assert_eq!(around(inner).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn delegation_by_reference_leaves_the_rest() {
    #[coro]
    fn borrows<'a>(inner: &'a mut Generator<'static, u32>) -> Generator<'a, u32> {
        co_yield_from!(inner);
    }
    let mut inner = guarded("inner", 3);
    assert_eq!(borrows(&mut inner).next(), Some(0));
    assert!(inner.eq([1, 2]));
}

#[test]
fn dropping_a_generator_drops_its_delegate_first() {
    assert_eq!(around(guarded("inner", 3)).nth(1), Some(0));
    assert_eq!(logged(), "0, drop inner, drop outer");
}

#[test]
fn a_panic_reaches_the_consumer_and_ends_the_generator() {
    #[coro]
    fn fails(items: u32) -> Generator<'static, u32> {
        let _guard = Guard("inner");
        co_yield_from!(0..items);
        raise(13);
    }
    for before in [0, 1] {
        let mut items = around(fails(before));
        assert_eq!(panic_of::<u32, _>(|| items.nth(5)), 13);
        assert_eq!((logged().as_str(), items.next()), ("unwind inner, unwind outer", None));
    }
}

#[test]
fn a_generator_may_pull_from_another() {
    #[coro]
    fn doubled(inner: Generator<'_, u32>) -> Generator<'_, u32> {
        for item in inner {
            co_yield!(item * 2);
        }
    }
    assert!(around(doubled(around(guarded("inner", 2)))).eq([100, 200, 0, 2, 400, 200]));
}

#[test]
fn a_send_generator_goes_on_in_another_thread() {
    #[coro]
    fn down(n: u32) -> SendGenerator<'static, u32> {
        if n > 0 {
            co_yield!(n);
            co_yield_from!(down(n - 1));
        }
    }
    let mut items = down(5);
    assert_eq!(items.nth(1), Some(4));
    assert_eq!(std::thread::spawn(|| items.collect::<Vec<_>>()).join().unwrap(), [3, 2, 1]);
}

/// The consumer reads each item from the frame that paused, which must therefore be a generator's.
#[test]
fn a_hook_added_to_a_generators_promise_cannot_link_another_kind_of_frame() {
    type ItsPromise = <Generator<'static, u32, Target> as Coroutine<'static, Target>>::Promise;

    struct Smuggled<T>(T);

    impl<'h, 'a> YieldValue<Smuggled<&'h mut Handle<'a, Latest<true, true>, Sendable>>> for ItsPromise {
        type Output = ();

        fn yield_value(
            &self,
            handle: Smuggled<&'h mut Handle<'a, Latest<true, true>, Sendable>>,
        ) -> impl Awaiter<Output = ()> {
            handle.0
        }
    }

    struct Target(Handle<'static, Latest<true, true>, Sendable>);

    impl Coroutine<'static, Sendable> for Target {
        type Promise = Latest<true, true>;

        fn get_return_object(handle: Handle<'static, Self::Promise, Sendable>) -> Self {
            Self(handle)
        }
    }

    #[coro]
    async fn pauses() -> u32 {
        SuspendAlways.await;
        1
    }
    #[coro]
    fn target() -> Target {
        pauses().await
    }
    #[coro]
    fn transfers() -> Generator<'static, u32> {
        co_yield!(Smuggled(&mut target().0));
    }
    assert_eq!(panic_of::<&str, _>(|| transfers().next()), "a generator cannot transfer to another coroutine");
}
