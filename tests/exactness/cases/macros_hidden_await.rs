//! A macro that hides an `.await`, as `join!` and `select!` do, suspends the whole function.

use coro_probe::*;

macro_rules! both {
    ($first:expr, $second:expr) => {
        ($first.await, $second.await)
    };
}

#[coro]
async fn sum() -> usize {
    let base = DropTracer::new("base");
    pause().await;
    let (a, b) = both!(later(1), later(base.get_name_length()));
    a + b
}

pub fn run() {
    drive(sum);
}
