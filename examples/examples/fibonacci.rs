//! A generator is an iterator, written as a loop.

use coro_runtime::{Generator, coro};

/// Every Fibonacci number that fits in a `u64`.
#[coro]
fn fibonacci() -> Generator<'static, u64> {
    let (mut current, mut next) = (0u64, 1);
    co_yield!(current);
    loop {
        co_yield!(next);
        let Some(sum) = current.checked_add(next) else { return };
        (current, next) = (next, sum);
    }
}

pub(crate) fn main() {
    let first: Vec<_> = fibonacci().take(10).collect();
    println!("the first ten: {first:?}");
    assert_eq!(first, [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]);

    let (index, last) = fibonacci().enumerate().last().unwrap();
    println!("the last in a u64: F({index}) = {last}");
    assert_eq!((index, last), (93, 12_200_160_415_121_876_738));
}
