//! A local moved on only one path is dropped exactly once on each.

use coro_probe::*;

#[coro]
async fn maybe_send(send: bool, keep: bool) -> Option<DropTracer> {
    let message = DropTracer::new("message");
    let receipt = DropTracer::new("receipt");
    if later(send).await {
        message.consume();
    }
    pause().await;
    let kept = if keep { Some(receipt) } else { None };
    pause().await;
    kept
}

pub fn run() {
    for (send, keep) in [(true, true), (true, false), (false, true), (false, false)] {
        drive(|| maybe_send(send, keep));
    }
}
