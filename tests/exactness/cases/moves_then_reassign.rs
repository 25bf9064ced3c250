//! A local is moved out, stays empty across a suspension, and is assigned again.

use coro_probe::*;

#[coro]
async fn batches() -> Vec<DropTracer> {
    let mut done = Vec::new();
    let mut current = DropTracer::new("batch0");
    for n in 1..3 {
        current = later(current).await.with("sealed");
        done.push(current);
        pause().await;
        current = DropTracer::new(format!("batch{n}"));
    }
    current.show();
    done
}

pub fn run() {
    drive(batches);
}
