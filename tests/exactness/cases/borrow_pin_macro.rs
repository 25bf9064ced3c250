//! `pin!` pins an async block that borrows a local, and it is polled on both sides of a suspension.

use coro_probe::*;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

#[coro]
async fn half_polled() -> usize {
    let owner = DropTracer::new("owner");
    let mut job = pin!(async {
        let part = owner.child("part");
        later(&part).await.get_name_length() + later(1).await
    });
    let first = poll_fn(|cx| Poll::Ready(job.as_mut().poll(cx))).await;
    note(first.is_pending());
    pause().await;
    job.as_mut().await
}

pub fn run() {
    drive(half_polled);
}
