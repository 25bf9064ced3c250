//! `macro_rules!` fragments in a generator, which has no `async fn` to be compared with.

use coro_runtime::{block_on, generator, stream};
use futures::stream::{StreamExt, iter};
use std::num::ParseIntError;

macro_rules! pass {
    ($($tokens:tt)*) => { { $($tokens)* } };
}

#[test]
fn a_statement_fragment_needs_no_semicolon() {
    macro_rules! make {
        ($body:block, $($statement:stmt);*) => { generator! { $body $($statement)* yield 0; } };
    }
    let numbers = make!({ co_yield!(1); }, let a = 2; let b = 3; if a < b { co_yield!(a) }; co_yield!(b); co_yield!(4));
    assert!(numbers.eq([1, 2, 3, 4, 0]));
}

#[test]
fn an_expression_fragment_keeps_its_precedence() {
    macro_rules! make {
        ($sum:expr, $callee:expr, $negative:literal) => {
            generator! {
                yield $sum * 2;
                co_yield!(-$sum);
                yield $callee();
                yield pass!($sum * 2);
                pass! { yield $sum * 2; yield $callee(); yield $negative.pow(2); }
                yield matches!(6, number if number == $sum * 2).into();
            }
        };
    }
    struct Holder {
        get: fn() -> i32,
    }
    let holder = Holder { get: || 7 };
    assert_eq!(Vec::from_iter(make!(1 + 2, holder.get, -3i32)), [6, -3, 7, 6, 6, 7, 9, 1]);
}

#[test]
fn a_fragment_keeps_its_precedence_next_to_a_rewritten_return() {
    macro_rules! make {
        ($sum:expr) => {
            generator! { yield Ok(pass! { if "1".parse::<u8>()? == 0 { return; } $sum * 2 }); }
        };
    }
    assert_eq!(Vec::<Result<u8, ParseIntError>>::from_iter(make!(1 + 2)), [Ok(6)]);
}

#[test]
fn a_for_await_takes_fragments() {
    macro_rules! make {
        ($pattern:pat, $source:expr, $statement:stmt, $item:expr) => {
            stream! { for await &$pattern in $source { $statement yield $item * 2; } }
        };
    }
    let numbers = make!(Ok(number) | Err(number), iter(&[Ok(1), Err(2)]), let next = number + 1, next + 1);
    assert_eq!(block_on(numbers.collect::<Vec<u8>>()), [6, 8]);
}
