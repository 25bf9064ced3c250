//! Closures and `impl Trait` values are held across suspensions.

use coro_probe::*;
use std::fmt::Display;

fn squares() -> impl Iterator<Item = u32> {
    (1..).map(|n| n * n)
}

#[coro]
async fn pipeline(offset: u32, unit: impl Display) -> impl std::fmt::Debug {
    let shift = move |n| n + offset;
    let mut source = squares().filter(|n| n % 2 == 1);
    pause().await;
    let first = shift(source.next().unwrap());
    pause().await;
    let rest: Vec<_> = source.take(2).map(shift).collect();
    (format!("{first}{unit}"), rest)
}

pub fn run() {
    drive(|| pipeline(10, "mm"));
}
