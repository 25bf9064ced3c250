//! A guard that suspends runs once for each matching alternative, before the arm moves anything.

use coro_probe::*;

#[coro]
async fn choose(expected: &str) -> usize {
    let pair = (DropTracer::new("left"), DropTracer::new("right"));
    let length = match pair {
        (side, _) | (_, side) if later(seen("guard", side.name())).await == expected => {
            pause().await;
            side.consume()
        }
        _ => 0,
    };
    later(length).await
}

pub fn run() {
    for expected in ["left", "right", "neither"] {
        drive(|| choose(expected));
    }
}
