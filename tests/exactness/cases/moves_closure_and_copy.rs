//! A `move` closure takes an owned local and copies a `Copy` one, which stays usable.

use coro_probe::*;

#[coro]
async fn capture() -> (usize, usize, usize) {
    let token = DropTracer::new("token");
    let ticket = DropTracer::new("ticket");
    let mut count = 1;
    pause().await;
    let mut next = move || {
        count += token.get_name_length();
        count
    };
    let redeem = || ticket.consume();
    count += 100;
    pause().await;
    next();
    let redeemed = redeem();
    (later(next()).await, count, redeemed)
}

pub fn run() {
    drive(capture);
}
