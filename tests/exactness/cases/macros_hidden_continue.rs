//! A `continue` inside a macro goes to the enclosing loop of the source.

use coro_probe::*;

macro_rules! continue_if {
    ($condition:expr) => {
        if $condition {
            continue;
        }
    };
}

#[coro]
async fn odd_ones() {
    for n in 0..3 {
        let item = DropTracer::new(n);
        pause().await;
        drop(item);
        continue_if!(n % 2 == 0);
        note(n);
    }
}

pub fn run() {
    drive(odd_ones);
}
