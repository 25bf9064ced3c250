//! `generator!`, `stream!` and `try_stream!`.

use crate::support::*;
use coro_runtime::{AsyncGenerator, Generator, block_on, coro, generator, stream, try_stream, yield_now};
use futures::stream::{Stream, StreamExt, iter};
use std::num::ParseIntError;

fn collect_stream<S: Stream>(stream: S) -> Vec<S::Item> {
    block_on(stream.collect())
}

#[test]
fn a_generator_borrows_its_locals_and_takes_each_form_of_yield() {
    fn iterate_lengths<T: AsRef<str>>(text: T) -> impl Iterator<Item = usize> {
        generator! {
            for word in text.as_ref().split(' ') {
                yield word.len();
            }
            co_yield!(7);
            co_yield_from!([8, 9]);
            if text.as_ref().is_empty() {
                return;
            }
            yield match 1 { 1 => 10, _ => 0 }
        }
    }
    assert!(iterate_lengths("a bc").eq([1, 2, 7, 8, 9, 10]));
    assert_eq!(iterate_lengths("").sum::<usize>(), 24);
}

#[test]
fn a_block_captures_and_drops_as_an_async_move_block_does() {
    macro_rules! log_captures {
        ($($block:tt)*) => {{
            let (first, pair, count) = (Guard("first"), (Guard("left"), Guard("right")), 1);
            drop($($block)* { log(count); let _right = &pair.1; drop(first); });
            log(format_args!("count {count}"));
            drop(pair.0);
            logged()
        }};
    }
    let traces = [log_captures!(async move), log_captures!(generator!), log_captures!(stream!)];
    assert_eq!(traces, ["drop right, drop first, count 1, drop left"; 3]);
}

#[test]
fn blocks_nest_in_each_other_and_in_coroutines() {
    #[coro]
    fn yield_streams() -> Generator<'static, Vec<Result<u8, ParseIntError>>> {
        co_yield!(collect_stream(try_stream! {
            yield_now().await;
            for await number in stream! { co_yield_from!(generator! { yield 1; yield 2; }); } {
                yield number;
            }
            let last = "3".parse()?;
            yield last;
            if last == 3 {
                return;
            }
            yield 4;
        }));
    }
    assert!(yield_streams().eq([[Ok(1), Ok(2), Ok(3)]]));
}

#[test]
fn for_await_takes_labels_patterns_and_any_stream() {
    #[coro]
    fn count_up(limit: u8) -> AsyncGenerator<'static, u8> {
        co_yield_from!(0..limit);
    }
    let (stream, item) = (1, 10);
    let sums = stream! {
        'outer: for await (Ok(first) | Err(first), _) in iter([(Ok(1), ()), (Err(3), ()), (Ok(9), ())]) {
            for await second in count_up(async { first }.await) {
                match second {
                    1 => continue,
                    2 => break 'outer,
                    _ => yield first + second + stream + item,
                }
            }
        }
    };
    assert_eq!(collect_stream(sums), [12, 14]);
}

#[test]
fn for_await_drops_its_stream_when_the_loop_ends() {
    let items = stream! {
        for await item in stream! { let _guard = Guard("inner"); yield 1; yield 2; } {
            yield item;
            break;
        }
        log("after");
    };
    assert_eq!((collect_stream(items), logged().as_str()), (vec![1], "drop inner, after"));
}

#[test]
fn a_try_stream_wraps_each_yield_and_ends_at_a_question_mark() {
    let items = try_stream! {
        co_yield!(1);
        co_yield_from!([Ok(2), Err(anyhow::anyhow!("passed on"))]);
        tokio::select! {
            text = async { "3" } => yield text.parse::<u8>()?,
        }
        tokio::select! {
            text = async { "x" } => yield text.parse::<u8>()?,
        }
        yield 5;
    };
    let items = collect_stream(items.map(|item: anyhow::Result<u8>| item.ok()));
    assert_eq!(items, [Some(1), Some(2), None, Some(3), None]);
}

#[test]
fn a_block_with_no_yield_takes_its_item_type_from_its_use() {
    fn create_empty() -> impl Iterator<Item = String> {
        generator! {}
    }
    assert_eq!((create_empty().count(), generator! { log("ran") }.count(), logged().as_str()), (0, 0, "ran"));
}

#[test]
fn a_macro_may_pass_a_yield_or_expand_to_one() {
    macro_rules! repeat_expression {
        ($expression:expr) => {
            generator! { $expression; $expression; }
        };
    }
    macro_rules! yield_twice {
        ($value:expr) => {
            co_yield!($value);
            co_yield!($value);
        };
    }
    assert!(repeat_expression!(co_yield!(1)).eq([1, 1]));
    assert!(generator! { yield_twice!(2); }.eq([2, 2]));
}

#[test]
fn a_stream_is_send_if_its_body_is() {
    let items = stream! {
        let number = *std::rc::Rc::new(1);
        for await item in iter([number]) {
            yield item;
        }
    };
    assert_eq!(std::thread::spawn(|| collect_stream(items)).join().unwrap(), [1]);
}

#[test]
fn a_block_that_reads_a_field_does_not_capture_its_struct() {
    let shared = std::rc::Rc::new(());
    let pair = (7, shared.clone());
    let mut items = generator! { yield pair.0; };
    assert_eq!(std::thread::spawn(move || items.next()).join().unwrap(), Some(7));
    assert_eq!(std::rc::Rc::strong_count(&shared), 2);
}

#[test]
fn a_closure_among_a_macros_arguments_has_its_own_question_mark_and_return() {
    macro_rules! pass {
        ($($tokens:tt)*) => { { $($tokens)* } };
    }
    #[coro]
    fn parse_text() -> impl Iterator<Item = impl std::fmt::Debug> {
        co_yield!(pass!(|text: &str| Some(text.parse::<u32>().ok()? + 1))("1"));
    }
    assert_eq!(format!("{:?}", Vec::from_iter(parse_text())), "[Some(2)]");

    let numbers = generator! {
        yield pass!(move || { Some(Some(1)? + 1) })().unwrap();
        yield pass! { fn get_number() -> Option<u32> { Some(Some(2)? + 1) } get_number().unwrap() };
    };
    assert!(numbers.eq([2, 3]));

    let results = generator! {
        yield Ok(pass! { let exit = |is_early| { if is_early { return; } unreachable!() }; exit(true); 1 | 2 | "4".parse::<u8>()? });
    };
    assert_eq!(Vec::<Result<u8, ParseIntError>>::from_iter(results), [Ok(7)]);

    let [first, second] = [false; 2];
    let results = generator! { yield Ok(pass!(first || second | "x".parse::<bool>()?)); };
    assert!(matches!(Vec::<Result<bool, std::str::ParseBoolError>>::from_iter(results)[..], [Err(_)]));
}

#[test]
fn a_for_await_calls_no_method_of_the_users() {
    trait Blanket: Sized {
        #[expect(clippy::wrong_self_convention)]
        fn as_mut(self) -> u8 {
            2
        }
    }
    impl<T> Blanket for T {}
    assert_eq!(collect_stream(stream! { for await number in iter([1]) { yield number + ().as_mut(); } }), [3]);
}
