//! The temporaries of a `let ... else`, extended ones too, drop before the `else` block runs.

use coro_probe::*;

#[coro]
async fn f(expected: usize) -> usize {
    let (kept, 4) = &(DropTracer::new("kept"), expected) else {
        note("else");
        return later(0).await;
    };
    later(kept.get_name_length()).await
}

pub fn run() {
    drive(|| f(4));
    drive(|| f(5));
}
