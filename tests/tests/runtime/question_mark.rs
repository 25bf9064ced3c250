//! `?` in generators of `Result`.

use crate::support::{Guard, logged};
use coro_runtime::{AsyncGenerator, Generator, block_on, coro, yield_now};
use futures::StreamExt;
use std::num::ParseIntError;

#[derive(Debug, PartialEq)]
struct NotANumber;

impl From<ParseIntError> for NotANumber {
    fn from(_: ParseIntError) -> Self {
        Self
    }
}

type Item = Result<u32, NotANumber>;

/// The same tests for both kinds of generator.
macro_rules! tests {
    ($module:ident, $kind:ident, $collect:expr $(, $wait:ident)?) => {
        mod $module {
            use super::*;

            const COLLECT: fn($kind<'static, Item>) -> Vec<Item> = $collect;

            #[coro]
            fn parse(text: &str) -> $kind<'_, Item> {
                let _guard = Guard("parser");
                for word in text.split(' ') {
                    $($wait().await;)?
                    co_yield!(Ok(word.parse::<u32>()?));
                }
            }

            #[coro]
            fn lines(depth: u32, text: &'static str) -> $kind<'static, Item> {
                if depth > 0 {
                    return co_yield_from!(lines(depth - 1, text));
                }
                for line in text.lines() {
                    co_yield_from!(parse(line));
                }
                "the end".parse::<u32>()?;
            }

            #[test]
            fn the_error_is_converted_and_is_the_last_item() {
                assert_eq!(COLLECT(parse("1 2")), [Ok(1), Ok(2)]);
                assert_eq!(COLLECT(parse("1 x 3")), [Ok(1), Err(NotANumber)]);
                assert_eq!(logged(), "drop parser, drop parser");
            }

            #[test]
            fn the_error_of_a_delegate_is_passed_on_like_any_item() {
                for depth in [0, 1, 100] {
                    let items = COLLECT(lines(depth, "x\ny\n1 z 2\n3"));
                    assert_eq!(items.into_iter().map(Result::ok).collect::<Vec<_>>(), [None, None, Some(1), None, Some(3), None]);
                }
            }
        }
    };
}

tests!(generator, Generator, |items| items.collect());
tests!(async_generator, AsyncGenerator, |items| block_on(items.collect()), yield_now);

#[test]
fn a_macro_can_return_the_error() {
    #[coro]
    fn select_numbers(text: &'static str) -> AsyncGenerator<'static, anyhow::Result<u32>> {
        for word in text.split(' ') {
            tokio::select! { number = async { word.parse::<u32>() } => co_yield!(Ok(number?)) }
            anyhow::ensure!(word != "0", "zero");
        }
        anyhow::bail!("end");
    }
    let collect =
        |text| block_on(select_numbers(text).map(|item| item.map_err(|error| error.to_string())).collect::<Vec<_>>());
    assert_eq!(collect("1 x 3"), [Ok(1), Err("invalid digit found in string".into())]);
    assert_eq!(collect("0 1"), [Ok(0), Err("zero".into())]);
    assert_eq!(collect("1"), [Ok(1), Err("end".into())]);
}
