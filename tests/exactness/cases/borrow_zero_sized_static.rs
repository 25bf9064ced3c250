//! A borrowed `static` is never dropped, and a borrowed constant is, even if they are zero-sized.

use coro_probe::fixtures::*;

static KEPT: Marker = Marker;
const MADE: Marker = Marker;

#[coro]
async fn borrowed() {
    let (kept, made) = (&KEPT, &MADE);
    pause().await;
    kept.read_value();
    made.read_value();
}

pub fn run() {
    explore_paths(|| Box::pin(borrowed()));
}
