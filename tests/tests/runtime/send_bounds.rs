//! A coroutine is `Send` whatever lifetimes its items, its sources and its awaited values have.

use coro_runtime::{
    Awaiter, Coroutine, Handle, Promise, Resumed, SendAsyncGenerator, SendGenerator, SendLendingGenerator, SendScript,
    SendTask, SendTwoWay, Sendable, SuspendAlways, YieldValue, block_on, coro, generator, stream, try_stream, when_all,
    yield_now,
};
use futures::{Stream, StreamExt, TryStreamExt};
use std::cell::Cell;
use std::pin::{Pin, pin};

type Error = Box<dyn std::error::Error + Send + Sync>;

fn run_on_thread<T: Send, R: Send>(value: T, consume: impl FnOnce(T) -> R + Send) -> R {
    std::thread::scope(|scope| scope.spawn(|| consume(value)).join().unwrap())
}

/// Its item type is a projection through a closure's signature.
fn split_fields(text: &str) -> std::iter::Map<std::str::Split<'_, char>, impl FnMut(&str) -> &str> {
    text.split(',').map(str::trim)
}

struct LatestPromise<T>(Cell<Option<T>>);

impl<T> Default for LatestPromise<T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T> Promise for LatestPromise<T> {
    type Return = ();

    fn return_value(&self, (): ()) {}
}

impl<T> YieldValue<T> for LatestPromise<T> {
    type Output = ();

    fn yield_value(&self, value: T) -> impl Awaiter<Output = ()> {
        self.0.set(Some(value));
        SuspendAlways
    }
}

struct Latest<'a, T>(Handle<'a, LatestPromise<T>, Sendable>);

impl<'a, T: 'a> Coroutine<'a, Sendable> for Latest<'a, T> {
    type Promise = LatestPromise<T>;

    fn get_return_object(handle: Handle<'a, Self::Promise, Sendable>) -> Self {
        Self(handle)
    }
}

struct ReadyText<'a>(&'a str);

impl<'a> Awaiter for ReadyText<'a> {
    type Output = &'a str;

    fn await_suspend(self: Pin<&mut Self>, _: coro_runtime::Caller<'_>) -> coro_runtime::Suspend<'_> {
        coro_runtime::Suspend::No
    }

    fn await_resume(self: Pin<&mut Self>) -> &'a str {
        self.0
    }
}

macro_rules! define_tests {
    ($module:ident, $($option:tt)*) => {
        mod $module {
            use super::*;

            #[coro($($option)*)]
            fn iterate_fields(text: &str) -> impl Iterator<Item = &str> + Send {
                co_yield!("first");
                co_yield_from!(split_fields(text));
            }

            #[coro($($option)*)]
            fn stream_fields(text: &str) -> impl Stream<Item = &str> + Send {
                co_yield!(get_text(text).await);
                co_yield_from!(iterate_fields(text));
            }

            #[coro($($option)*)]
            fn get_text(text: &str) -> impl Future<Output = &str> + Send {
                yield_now().await;
                ReadyText(text).await
            }

            #[test]
            fn a_generator_of_borrows_is_send() {
                #[coro($($option)*)]
                fn generate(text: &str, depth: u8) -> SendGenerator<'_, &str> {
                    co_yield!(text);
                    if depth == 0 { co_yield_from!(iterate_fields(text)) } else { co_yield_from!(generate(text, 0)) }
                }
                assert_eq!(run_on_thread(generate("a, b", 1), Vec::from_iter), ["a, b", "a, b", "first", "a", "b"]);
            }

            #[test]
            fn an_async_generator_of_boxed_errors_is_send() {
                #[coro($($option)*)]
                fn generate(text: &str) -> SendAsyncGenerator<'_, Result<&str, Error>> {
                    co_yield!(Ok(text));
                    co_yield_from!(stream_fields(text).map(Ok));
                }
                let items = run_on_thread(generate("a"), |items| block_on(items.try_collect::<Vec<_>>()));
                assert_eq!(items.unwrap(), ["a", "a", "first", "a"]);
            }

            #[test]
            fn a_two_way_coroutine_of_borrows_is_send() {
                #[coro($($option)*)]
                fn exchange(text: &str, depth: u8) -> SendTwoWay<'_, &str, &str, &str> {
                    if depth == 0 { co_yield!(text) } else { co_yield_from!(exchange(text, 0)) }
                }
                let result = run_on_thread(exchange("a", 1), |mut coroutine| (coroutine.start(), coroutine.resume("b")));
                assert_eq!(result, (Resumed::Yielded("a"), Resumed::Complete("b")));
            }

            #[test]
            fn a_script_of_borrows_is_send() {
                #[coro($($option)*)]
                fn run_script(text: &str) -> SendScript<'_, &str, u32> {
                    co_yield!(text);
                    co_yield_from!(split_fields(text));
                }
                assert_eq!(run_on_thread(run_script("a"), |mut script| script.resume(&mut 0)), Resumed::Yielded("a"));
            }

            #[test]
            fn a_lending_generator_of_borrows_is_send() {
                #[coro($($option)*)]
                fn lend(text: &str) -> SendLendingGenerator<'_, &str> {
                    co_yield_from!(split_fields(text));
                    co_yield!(&text);
                }
                assert_eq!(run_on_thread(lend("a, b"), |mut fields| fields.next().copied()), Some("a"));
            }

            #[test]
            fn a_custom_coroutine_of_borrows_is_send() {
                #[coro($($option)*)]
                fn generate(text: &str) -> Latest<'_, &str> {
                    co_yield!(text);
                    co_yield_from!(split_fields(text));
                }
                let item = run_on_thread(generate("a"), |Latest(mut handle)| {
                    handle.resume();
                    handle.promise().unwrap().0.take()
                });
                assert_eq!(item, Some("a"));
            }

            #[test]
            fn a_task_that_awaits_borrows_is_send() {
                #[coro($($option)*)]
                async fn forward_text(text: &str) -> Result<&str, Error> {
                    Ok(get_text(text).await)
                }
                #[coro($($option)*)]
                fn join_texts(text: &str) -> SendTask<'_, (&str, &str)> {
                    let first = forward_text(text).await.unwrap();
                    let (second, third) = when_all((get_text(first), forward_text(text))).await;
                    (second, third.unwrap())
                }
                assert_eq!(run_on_thread(join_texts("a"), block_on), ("a", "a"));
            }

            #[test]
            fn a_future_that_holds_opaque_coroutines_can_be_spawned() {
                async fn count_bytes(text: &str) -> usize {
                    let mut byte_count = 0;
                    let mut fields = pin!(stream_fields(text));
                    for field in iterate_fields(text) {
                        byte_count += get_text(field).await.len() + fields.next().await.unwrap().len();
                    }
                    byte_count
                }
                assert_eq!(spawn_on_tokio(count_bytes("ab")), 14);
            }
        }
    };
}

define_tests!(default_lowering,);
define_tests!(native_lowering, lowering = "native");

fn spawn_on_tokio<T: Send + 'static>(future: impl Future<Output = T> + Send + 'static) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(runtime.spawn(future)).unwrap()
}

#[test]
fn a_future_that_holds_block_macros_of_borrows_can_be_spawned() {
    async fn join_words(text: &str) -> String {
        let mut joined = String::new();
        for word in generator! { for word in text.split(' ') { yield word; } } {
            let inner = stream! { yield word; };
            let outer = stream! {
                for await word in inner { yield word; }
                co_yield_from!(stream! { yield word; });
            };
            let mut outer = pin!(outer);
            while let Some(word) = outer.next().await {
                joined += word;
            }
        }
        joined
    }
    assert_eq!(spawn_on_tokio(join_words("a b")), "aabb");
}

#[test]
fn a_try_stream_of_boxed_errors_is_send() {
    fn parse_number(text: &str) -> impl Stream<Item = Result<u32, Error>> + Send {
        try_stream! { yield text.parse::<u32>()?; }
    }
    fn double_number(text: &str) -> impl Stream<Item = Result<u32, Error>> + Send {
        try_stream! { for await number in parse_number(text) { yield number? * 2; } }
    }
    assert_eq!(spawn_on_tokio(double_number("2").try_collect::<Vec<_>>()).unwrap(), [4]);
}
