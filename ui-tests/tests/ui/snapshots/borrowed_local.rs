//! No saved value may borrow a local.

use coro_runtime::coro;
use std::fmt::Debug;

#[coro]
fn borrow_in_local() -> impl Iterator<Item = usize> + Clone {
    let text = String::from("text");
    let word = text.trim();
    co_yield!(0);
    co_yield!(word.len());
}

#[coro]
fn borrow_in_iterator(items: Vec<u8>) -> impl Iterator<Item = u8> + Clone {
    for item in items.iter().copied() {
        co_yield!(item);
    }
}

#[coro]
fn borrow_in_delegate(limit: u8) -> impl Iterator<Item = u8> + Clone {
    co_yield_from!(std::iter::once(&limit).copied());
}

/// A `Vec` may hold a dangling reference when it is dropped, and not when it is printed.
#[coro]
fn borrow_in_unread_local() -> impl Iterator<Item = u8> + Debug {
    let number = 1;
    let references = vec![&number];
    drop(references.first());
    co_yield!(0);
}

#[coro]
fn borrow_in_shadowed_local() -> impl Iterator<Item = u8> + Clone {
    let number = 1;
    let reference = &number;
    {
        let reference = 2;
        co_yield!(reference);
    }
    co_yield!(*reference);
}

fn main() {}
