//! A backtracking search. The coroutine describes one attempt, and the search forks it at each choice.

use coro_runtime::{Resumable, Resumed, coro};

/// Yields how many columns there are, and is told which to use. Returns `None` if two queens attack each other.
#[coro]
fn place_queens(size: usize) -> impl Resumable<usize, Yield = usize, Return = Option<Vec<usize>>> + Clone {
    let mut columns = Vec::new();
    for row in 0..size {
        let column = co_yield!(size);
        if is_attacked(&columns, row, column) {
            return None;
        }
        columns.push(column);
    }
    Some(columns)
}

fn is_attacked(columns: &[usize], row: usize, column: usize) -> bool {
    let attacks = |(other_row, &other): (usize, &usize)| other == column || other.abs_diff(column) == row - other_row;
    columns.iter().enumerate().any(attacks)
}

/// Returns the result of every sequence of choices that succeeds.
fn find_solutions<T>(mut attempt: impl Resumable<usize, Yield = usize, Return = Option<T>> + Clone) -> Vec<T> {
    let (mut pending, mut solutions) = (vec![(attempt.start(), attempt)], Vec::new());
    while let Some((resumed, attempt)) = pending.pop() {
        match resumed {
            Resumed::Complete(solution) => solutions.extend(solution),
            Resumed::Yielded(choice_count) => pending.extend((0..choice_count).rev().map(|choice| {
                let mut fork = attempt.clone();
                (fork.resume(choice), fork)
            })),
        }
    }
    solutions
}

pub(crate) fn main() {
    let solutions = find_solutions(place_queens(8));
    println!("{} solutions, the first of which is {:?}", solutions.len(), solutions[0]);
    assert_eq!((solutions.len(), &solutions[0][..]), (92, &[0, 4, 7, 5, 2, 6, 1, 3][..]));
}
