//! An array that a pattern would move from is cancelled in the arm's guard.

use coro_probe::*;

#[coro]
async fn match_pair(accepts: bool) {
    match [DropTracer::new("first"), DropTracer::new("second")] {
        [_first, _second] if later(accepts).await => {}
        _ => pause().await,
    }
}

pub fn run() {
    drive(|| match_pair(true));
    drive(|| match_pair(false));
}
