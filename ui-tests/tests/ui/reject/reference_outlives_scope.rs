//! E0597: a reference is used after the block that owned its target has ended.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> usize {
    let outer;
    {
        let inner = DropTracer::new("inner");
        pause().await;
        outer = &inner;
    }
    pause().await;
    outer.name().chars().count()
}

fn main() {
    drive(subject);
}
