//! A recursive search that spreads over every core, awaited from the event loop.

use coro_runtime::{SendTask, block_on, coro, parallel, when_all};

const SIZE: u32 = 9;
/// The rows whose choices each become a task of their own.
const PARALLEL_ROWS: usize = 2;

/// Counts the ways to finish a board of queens, given the column of each row so far.
#[coro]
fn solutions(queens: Vec<u32>) -> SendTask<'static, u64> {
    if queens.len() == SIZE as usize {
        return 1;
    }
    let is_free =
        |column: &u32| (1..).zip(queens.iter().rev()).all(|(up, queen)| ![0, up].contains(&queen.abs_diff(*column)));
    let children = (0..SIZE).filter(is_free).map(|column| solutions([&queens[..], &[column]].concat()));
    if queens.len() < PARALLEL_ROWS {
        return when_all(children.map(parallel::spawn)).await.into_iter().sum();
    }
    let mut total = 0;
    for child in children {
        total += child.await;
    }
    total
}

fn main() {
    let total = block_on(solutions(Vec::new()));
    println!("{SIZE} queens have {total} solutions");
    assert_eq!(total, 352);
}

#[test]
fn runs() {
    main();
}
