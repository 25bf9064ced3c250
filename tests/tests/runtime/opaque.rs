//! `impl Iterator`, `impl Stream` and `impl Future`.

use crate::support::*;
use coro_runtime::allocator::FixedBuffer;
use coro_runtime::{AsyncGenerator, Generator, SuspendAlways, Task, block_on, coro, yield_now};
use futures::future::FusedFuture;
use futures::stream::{FusedStream, Stream, StreamExt};
use std::cell::Cell;
use std::fmt::Debug;
use std::iter::FusedIterator;
use std::num::ParseIntError;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Poll, Waker};

fn collect_stream<S: Stream>(stream: S) -> Vec<S::Item> {
    block_on(stream.collect())
}

/// Returns the items through `next`, and checks that `fold` returns the same.
fn collect_both_ways<I: Iterator<Item: Debug + PartialEq>>(create: impl Fn() -> I) -> Vec<I::Item> {
    let (mut iterator, mut folded) = (create(), Vec::new());
    let items = Vec::from_iter(std::iter::from_fn(|| iterator.next()));
    create().for_each(|item| folded.push(item));
    assert_eq!(items, folded);
    items
}

#[coro]
fn count_down(from: u32) -> Generator<'static, u32> {
    co_yield!(from);
    if from > 0 {
        co_yield_from!(count_down(from - 1));
    }
}

#[coro]
fn count_down_slowly(from: u32) -> AsyncGenerator<'static, u32> {
    co_yield!(from);
    if from > 0 {
        SuspendAlways.await;
        co_yield_from!(count_down_slowly(from - 1));
    }
}

#[coro]
fn count_levels(depth: u32) -> Task<'static, u32> {
    SuspendAlways.await;
    if depth == 0 { 0 } else { count_levels(depth - 1).await + 1 }
}

#[coro]
async fn fail_after_pause(_guard: Guard) {
    SuspendAlways.await;
    raise(7);
}

#[coro]
async fn wait_forever(_guard: Guard) {
    std::future::pending::<()>().await;
}

macro_rules! tests {
    ($lowering:literal) => {
        #[coro(lowering = $lowering)]
        fn repeat_each<T: Clone>(items: Vec<T>) -> impl FusedIterator<Item = T> {
            for item in &items {
                co_yield!(T::clone(item));
                co_yield!(T::clone(item));
            }
        }

        #[test]
        fn an_iterator_borrows_its_generic_locals_and_moves_between_items() {
            let mut items = repeat_each(vec![String::from("a"), String::from("b")]);
            assert_eq!(items.next().unwrap(), "a");
            let mut moved = Box::new(items);
            assert_eq!(moved.next().unwrap(), "a");
            assert_eq!(
                std::thread::spawn(move || moved.fold(String::new(), |all, item| all + &item)).join().unwrap(),
                "bb"
            );
        }

        #[test]
        fn an_iterator_is_fused() {
            let mut items = repeat_each(vec![1]);
            assert_eq!((items.size_hint(), items.next()), ((0, None), Some(1)));
            assert_eq!([items.next(), items.next(), items.next()], [Some(1), None, None]);
            assert_eq!(items.size_hint(), (0, Some(0)));
        }

        #[test]
        fn a_stream_describes_its_state() {
            #[coro(lowering = $lowering)]
            fn yield_once() -> impl Stream<Item = ()> + Debug + Unpin {
                co_yield!();
            }
            let mut items = yield_once();
            assert_eq!(format!("{items:?}"), "Stream { done: false }");
            block_on(items.next());
            assert!(format!("{items:?}").starts_with("Stream { function: \"yield_once\", state: 1"));
        }

        #[test]
        fn items_may_borrow_from_parameters() {
            struct Text(String);
            impl Text {
                #[coro(lowering = $lowering)]
                fn iterate_words<'t>(&'t self, separator: &char) -> impl Iterator<Item = &'t str> {
                    for word in self.0.split(*separator) {
                        co_yield!(word);
                    }
                }
            }
            let text = Text("a b".into());
            let words = {
                let separator = ' ';
                collect_both_ways(|| text.iterate_words(&separator))
            };
            assert_eq!(words, ["a", "b"]);
        }

        #[test]
        fn a_stream_and_a_future_borrow_their_generic_locals() {
            #[coro(lowering = $lowering)]
            fn stream_each<T: Clone>(items: [T; 2]) -> impl FusedStream<Item = T> {
                for item in &items {
                    yield_now().await;
                    co_yield!(T::clone(item));
                }
            }
            #[coro(lowering = $lowering)]
            fn clone_last<T: Clone>(items: [T; 2]) -> impl FusedFuture<Output = T> {
                let last = &items[1];
                yield_now().await;
                T::clone(last)
            }
            let mut stream = pin!(stream_each([1, 2]));
            assert!(!stream.is_terminated());
            assert_eq!(collect_stream(stream.as_mut()), [1, 2]);
            assert!(stream.is_terminated() && block_on(stream.next()).is_none());
            let mut future = pin!(clone_last([1, 2]));
            assert_eq!((future.is_terminated(), block_on(future.as_mut()), future.is_terminated()), (false, 2, true));
            assert!(catch_unwind(AssertUnwindSafe(|| block_on(future))).is_err());
        }

        #[test]
        fn an_unpin_stream_or_future_moves_between_polls() {
            #[coro(lowering = $lowering)]
            fn stream_each(items: [u8; 2]) -> impl Stream<Item = u8> + Unpin {
                for item in &items {
                    co_yield!(*item);
                }
            }
            #[coro(lowering = $lowering)]
            fn read_last(items: [u8; 2]) -> impl Future<Output = u8> + Unpin {
                let last = &items[1];
                SuspendAlways.await;
                *last
            }
            let (mut stream, mut future) = (stream_each([1, 2]), read_last([3, 4]));
            assert_eq!((block_on(stream.next()), poll(&mut future, Waker::noop())), (Some(1), Poll::Pending));
            assert_eq!((collect_stream(Box::new(stream)), block_on(Box::new(future))), (vec![2], 4));
        }

        #[test]
        fn a_frame_by_value_keeps_the_alignment_of_its_locals() {
            #[repr(align(256))]
            struct Aligned(#[expect(dead_code, reason = "only its address is read")] u8);
            #[coro(lowering = $lowering)]
            fn yield_address() -> impl Iterator<Item = usize> {
                let local = Aligned(0);
                let pointer: *const Aligned = &local;
                co_yield!(pointer as usize % 256);
            }
            #[coro(lowering = $lowering)]
            fn get_address() -> impl Future<Output = usize> {
                let local = Aligned(0);
                SuspendAlways.await;
                let pointer: *const Aligned = &local;
                pointer as usize % 256
            }
            assert_eq!((collect_both_ways(yield_address), block_on(Box::pin(get_address()))), (vec![0], 0));
        }

        #[test]
        fn a_question_mark_ends_the_body() {
            #[coro(lowering = $lowering)]
            fn parse_words(text: &str) -> impl Iterator<Item = Result<u8, ParseIntError>> {
                for word in text.split(' ') {
                    co_yield!(Ok(word.parse()?));
                }
            }
            #[coro(lowering = $lowering)]
            fn stream_words(text: &str) -> impl Stream<Item = anyhow::Result<u8>> {
                for number in parse_words(text) {
                    co_yield!(Ok(number?));
                }
            }
            #[coro(lowering = $lowering)]
            fn parse_positive(text: &str) -> impl Future<Output = anyhow::Result<u8>> {
                let number: u8 = text.parse()?;
                anyhow::ensure!(number > 0, "zero");
                Ok(number)
            }
            assert!(collect_both_ways(|| parse_words("1 x 3")).into_iter().map(Result::ok).eq([Some(1), None]));
            assert!(collect_stream(stream_words("1 x 3")).into_iter().map(Result::ok).eq([Some(1), None]));
            assert_eq!(["1", "0", "x"].map(|text| block_on(parse_positive(text)).ok()), [Some(1), None, None]);
        }

        #[test]
        fn an_erased_child_keeps_its_chain_flat() {
            const DEPTH: u32 = 50_000;
            #[coro(lowering = $lowering)]
            fn iterate_levels() -> impl Iterator<Item = u32> {
                co_yield_from!(count_down(DEPTH));
                co_yield_from!([7]);
            }
            #[coro(lowering = $lowering)]
            fn stream_levels() -> impl Stream<Item = u32> {
                co_yield_from!(count_down_slowly(DEPTH));
                co_yield!(count_levels(DEPTH).await);
            }
            #[coro(lowering = $lowering)]
            fn await_levels() -> impl Future<Output = u32> {
                count_levels(DEPTH).await
            }
            on_small_stack(|| {
                assert!(collect_both_ways(iterate_levels).into_iter().eq((0..=DEPTH).rev().chain([7])));
                assert!(collect_stream(stream_levels()).into_iter().eq((0..=DEPTH).rev().chain([DEPTH])));
                assert_eq!(block_on(await_levels()), DEPTH);
                assert_eq!(iterate_levels().nth(DEPTH as usize - 1), Some(1));
            });
        }

        #[test]
        fn opaque_coroutines_delegate_to_each_other() {
            #[coro(lowering = $lowering)]
            fn stream_twice() -> impl Stream<Item = u8> {
                co_yield_from!(repeat_each(vec![1]));
            }
            #[coro(lowering = $lowering)]
            fn stream_all() -> impl Stream<Item = u8> {
                co_yield_from!(stream_twice());
                co_yield_from!(stream_twice());
            }
            #[coro(lowering = $lowering)]
            fn erase_stream() -> AsyncGenerator<'static, u8> {
                co_yield_from!(stream_all());
            }
            assert_eq!(collect_stream(erase_stream()), [1; 4]);
        }

        #[test]
        fn an_unstarted_coroutine_drops_its_parameters_as_an_async_fn_does() {
            impl Owned {
                async fn run_plain(self, _: Guard, (first, _): (Guard, Guard), last: Guard) {
                    drop((last, first));
                }
                #[coro(lowering = $lowering)]
                fn run_inline(self, _: Guard, _pair: (Guard, Guard), last: Guard) -> impl Future<Output = ()> {
                    drop((last, self));
                }
                #[coro(lowering = $lowering)]
                fn run_pooled(self, _: Guard, _pair: (Guard, Guard), last: Guard) -> impl Iterator<Item = ()> {
                    drop((last, self));
                }
            }
            struct Owned(#[expect(dead_code, reason = "it logs the drop")] Guard);
            drop(Owned(Guard("a")).run_plain(Guard("b"), (Guard("c"), Guard("d")), Guard("e")));
            let expected = logged();
            drop(Owned(Guard("a")).run_inline(Guard("b"), (Guard("c"), Guard("d")), Guard("e")));
            assert_eq!(logged(), expected);
            drop(Owned(Guard("a")).run_pooled(Guard("b"), (Guard("c"), Guard("d")), Guard("e")));
            assert_eq!(logged(), expected);
        }

        #[test]
        fn dropping_a_frame_by_value_cancels_its_child_first() {
            #[coro(lowering = $lowering)]
            fn await_child(_guard: Guard) -> impl Future<Output = ()> {
                let child = wait_forever(Guard("child"));
                child.await;
            }
            let mut future = Box::pin(await_child(Guard("parent")));
            assert!(poll(&mut future, Waker::noop()).is_pending());
            drop(future);
            assert_eq!(logged(), "drop child, drop parent");
        }

        #[test]
        fn a_childs_panic_finishes_a_frame_by_value() {
            #[coro(lowering = $lowering)]
            fn await_child(_guard: Guard) -> impl Stream<Item = ()> {
                let child = fail_after_pause(Guard("child"));
                child.await;
            }
            let mut stream = pin!(await_child(Guard("parent")));
            assert_eq!(panic_of::<u32, _>(|| block_on(stream.next())), 7);
            assert_eq!((logged().as_str(), block_on(stream.next())), ("unwind child, unwind parent", None));
        }

        #[coro(lowering = $lowering)]
        fn yield_then_fail(_guard: Guard) -> impl Iterator<Item = u32> {
            co_yield!(1);
            raise(2);
        }

        #[test]
        fn a_panic_in_the_body_or_in_a_folds_closure_drops_the_locals_once() {
            let mut items = yield_then_fail(Guard("next"));
            assert_eq!((items.next(), panic_of::<u32, _>(|| items.next()), items.next()), (Some(1), 2, None));
            assert_eq!(panic_of::<u32, _>(|| yield_then_fail(Guard("body")).count()), 2);
            assert_eq!(panic_of::<u32, _>(|| yield_then_fail(Guard("closure")).for_each(raise)), 1);
            assert_eq!(logged(), "unwind next, unwind body, unwind closure");
        }

        #[test]
        fn a_parameter_that_panics_in_its_destructor_leaks_no_other() {
            #[coro(lowering = $lowering)]
            fn hold_both(_first: Bomb, _second: Guard) -> impl Future<Output = ()> {}
            assert_eq!(panic_of::<u32, _>(|| drop(hold_both(Bomb(3), Guard("second")))), 3);
            assert_eq!(logged(), "unwind second");
        }

        #[test]
        fn a_failed_allocation_drops_the_parameters_and_fold_needs_none() {
            static FRAMES: FixedBuffer<32> = FixedBuffer::new();
            #[coro(alloc = FRAMES, lowering = $lowering)]
            fn yield_once(_guard: Guard) -> impl Iterator<Item = u8> {
                co_yield!(1);
            }
            let mut items = yield_once(Guard("next"));
            assert!(panic_of::<String, _>(|| items.next()).starts_with("the frame of `yield_once` needs"));
            assert!(panic_of::<String, _>(|| items.next()).contains("the creation of its frame had panicked"));
            drop(items);
            assert_eq!((yield_once(Guard("fold")).count(), logged().as_str()), (1, "unwind next, drop fold"));
        }

        #[test]
        fn a_forgotten_frame_by_value_is_never_resumed_or_dropped() {
            #[coro(lowering = $lowering)]
            fn await_child(_guard: Guard) -> impl Future<Output = ()> {
                count_levels(3).await;
            }
            let mut future = Box::pin(await_child(Guard("forgotten")));
            assert!(poll(&mut future, Waker::noop()).is_pending());
            std::mem::forget(future);
            assert_eq!((block_on(await_child(Guard("next"))), logged().as_str()), ((), "drop next"));
        }

        #[test]
        fn a_resumer_outlives_a_frame_by_value() {
            #[coro(lowering = $lowering)]
            fn pass_gate(gate: &Gate) -> impl Future<Output = ()> {
                gate.await;
            }
            let (gate, (wakes, waker)) = (Gate::default(), Wakes::with_waker());
            let mut future = Box::pin(pass_gate(&gate));
            assert!(poll(&mut future, &waker).is_pending());
            gate.resumer().resume();
            assert_eq!((wakes.count(), poll(&mut future, &waker)), (1, Poll::Ready(())));
            future.set(pass_gate(&gate));
            assert!(poll(&mut future, &waker).is_pending());
            drop(future);
            gate.resumer().resume();
            assert_eq!(wakes.count(), 1);
        }

        #[test]
        fn auto_traits_follow_from_what_is_held_across_a_suspension() {
            fn assert_all<T: Send + Sync + UnwindSafe + RefUnwindSafe + 'static>(value: T) -> T {
                value
            }
            #[coro(lowering = $lowering)]
            fn yield_count() -> impl Iterator<Item = usize> {
                let count = Rc::unwrap_or_clone(Rc::new(1));
                co_yield!(count);
            }
            #[coro(lowering = $lowering)]
            fn stream_cell(cell: Cell<u8>) -> impl Stream<Item = u8> + Send {
                co_yield!(Cell::into_inner(cell));
            }
            #[coro(lowering = $lowering)]
            fn create_shared() -> impl Future<Output = Rc<u8>> {
                SuspendAlways.await;
                Rc::new(3)
            }
            assert_eq!(assert_all(yield_count()).next(), Some(1));
            assert_eq!(collect_stream(stream_cell(Cell::new(2))), [2]);
            assert_eq!(*block_on(assert_all(create_shared())), 3);
        }

        #[test]
        fn recursion_compiles_if_the_frame_is_behind_a_pointer() {
            #[coro(lowering = $lowering)]
            fn iterate_down(from: u8) -> impl Iterator<Item = u8> {
                co_yield!(from);
                if from > 0 {
                    co_yield_from!(iterate_down(from - 1));
                }
            }
            #[coro(lowering = $lowering)]
            fn stream_down(from: u8) -> impl Stream<Item = u8> + Unpin {
                co_yield!(from);
                if from > 0 {
                    co_yield_from!(stream_down(from - 1));
                }
            }
            #[coro(lowering = $lowering)]
            fn count_boxed(depth: u8) -> impl Future<Output = u8> + Send {
                if depth == 0 { 0 } else { Box::pin(count_boxed(depth - 1)).await + 1 }
            }
            assert_eq!([collect_both_ways(|| iterate_down(2)), collect_stream(stream_down(2))], [[2, 1, 0]; 2]);
            assert_eq!(block_on(count_boxed(3)), 3);
        }

        #[test]
        fn a_trait_method_may_be_an_opaque_coroutine() {
            trait Source {
                async fn read_value(&self) -> u8;

                #[coro(lowering = $lowering)]
                fn stream_values(&self) -> impl Stream<Item = u8> {
                    co_yield!(self.read_value().await);
                }
            }
            impl Source for u8 {
                #[coro(lowering = $lowering)]
                fn read_value(&self) -> impl Future<Output = u8> {
                    *self
                }
            }
            assert_eq!(collect_stream(5.stream_values()), [5]);
        }
    };
}

in_both_lowerings!(tests);

#[test]
fn an_item_or_a_result_may_be_opaque_too() {
    #[coro]
    fn make_adders() -> impl Iterator<Item = impl Fn(u8) -> u8> {
        for addend in 1..3 {
            co_yield!(move |value| value + addend);
        }
    }
    #[coro]
    fn make_doubler() -> impl Future<Output = impl Fn(u8) -> u8> {
        |value| value * 2
    }
    #[coro]
    fn yield_unnamed() -> impl Iterator {
        co_yield!("item");
    }
    #[coro]
    fn yield_named() -> Generator<'static, impl Debug> {
        co_yield!(1);
    }
    assert!(make_adders().map(|add| add(1)).eq([2, 3]));
    assert_eq!((block_on(make_doubler())(2), yield_unnamed().count()), (4, 1));
    assert_eq!(format!("{:?}", yield_named().next()), "Some(1)");
}

#[test]
fn a_precise_capture_excludes_a_lifetime() {
    #[coro]
    fn yield_default<'a, T: Default>(value: T) -> impl Iterator<Item = T> + use<T>
    where
        &'a u8: Copy,
    {
        co_yield!(value);
        co_yield!(T::default());
    }
    assert!(yield_default(1).eq([1, 0]));
}

#[test]
fn an_item_of_the_body_hides_no_generated_variable() {
    #[coro(lowering = "explicit")]
    fn yield_sum() -> impl Iterator<Item = u8> {
        fn frame_type() -> u8 {
            1
        }
        fn location() -> u8 {
            2
        }
        co_yield!(frame_type() + location());
    }
    assert!(yield_sum().eq([3]));
}

#[test]
fn an_instrumented_function_may_return_a_future() {
    #[coro]
    #[tracing::instrument]
    fn get_span_name(depth: u8) -> impl Future<Output = Option<&'static str>> {
        yield_now().await;
        tracing::Span::current().metadata().map(|metadata| metadata.name())
    }
    let _subscriber = tracing::subscriber::set_default(tracing_subscriber::fmt().finish());
    assert_eq!(block_on(get_span_name(0)), Some("get_span_name"));
}
