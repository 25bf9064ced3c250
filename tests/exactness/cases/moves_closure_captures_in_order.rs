//! A closure drops its captures in the order of their mentions, and borrows a local that a macro has declared.

use coro_probe::fixtures::*;

macro_rules! counter {
    ($name:ident) => {
        let mut $name = 0;
    };
}

#[coro]
async fn ordered(mut left: Item, right: Item, borrowed: Item) -> usize {
    pause().await;
    drop(|| move || left = right);
    let count = || {
        counter!(calls);
        let mut call = || {
            calls += 1;
            borrowed.read_value()
        };
        call() + calls
    };
    count()
}

pub fn run() {
    explore_paths(|| Box::pin(ordered(make(), make(), make())));
}
