//! The arms of tokio's `select!` move, assign, await, `continue`, `break` and return.

use coro_probe::*;
use std::future::pending;

#[coro]
async fn slow(item: &DropTracer) -> usize {
    let _working = item.child("working");
    pause().await;
    later(item.get_name_length()).await
}

#[coro]
async fn serve(stop: usize) -> Result<usize, DropTracer> {
    let item = DropTracer::new("item");
    let reason = DropTracer::new("reason");
    let mut last = None;
    let mut turn = 0;
    let deadline = slow(&item);
    tokio::pin!(deadline);
    let total = 'serve: loop {
        turn += 1;
        tokio::select! {
            biased;
            length = &mut deadline, if turn > 2 => break 'serve length,
            () = pending() => unreachable!(),
            got = later(DropTracer::new(turn)) => {
                if turn == stop {
                    return Err(reason);
                }
                if turn == 1 {
                    continue;
                }
                last = Some(later(got).await);
            }
        }
        note("end of turn");
    };
    let extra = tokio::select! { biased; n = slow(&reason) => n, n = later(7) => n };
    note(format!("{last:?}"));
    Ok(total + extra)
}

pub fn run() {
    drive(|| serve(2));
    drive(|| serve(99));
}
