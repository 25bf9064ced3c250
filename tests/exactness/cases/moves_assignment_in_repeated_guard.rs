//! A guard that assigns and moves a field runs for each alternative.

use coro_probe::*;

#[coro]
async fn subject() {
    let mut pair = (DropTracer::new("old"), 0);
    pause().await;
    match (1, 1) {
        (1, _) | (_, 1)
            if {
                pair.0 = DropTracer::new("new");
                drop(pair.0);
                false
            } => {}
        _ => {}
    }
}
pub fn run() {
    drive(subject);
}
