//! Arguments and operands run left to right, and earlier ones are held across a later await.

use coro_probe::*;

fn join(a: DropTracer, b: &str, c: usize, d: DropTracer) -> String {
    format!("{a} {b} {c} {d}")
}

#[coro]
async fn call() -> String {
    let owned = String::from("text");
    let sum = seen("left", 1) + later(2).await * seen("right", 3) - later(4).await;
    join(
        DropTracer::new("a"),
        &owned,
        later(seen("c", sum)).await,
        later(DropTracer::new("d")).await,
    )
}

pub fn run() {
    drive(call);
}
