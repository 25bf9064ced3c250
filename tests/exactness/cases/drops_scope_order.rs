//! Locals drop in reverse order of declaration, inner scopes first, whenever they were initialised.

use coro_probe::*;

#[coro]
async fn scopes() {
    let _first = DropTracer::new("first");
    let _late;
    {
        let _inner = DropTracer::new("inner");
        pause().await;
        let _innermost = DropTracer::new("innermost");
        pause().await;
    }
    let _second = later(DropTracer::new("second")).await;
    _late = DropTracer::new("late");
    pause().await;
    let _after = DropTracer::new("after the last suspension");
}

pub fn run() {
    drive(scopes);
}
