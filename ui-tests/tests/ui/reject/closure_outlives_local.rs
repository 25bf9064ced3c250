//! E0373: a returned closure borrows a local of the frame.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> impl Fn() -> usize {
    let item = DropTracer::new("item");
    pause().await;
    || item.get_name_length()
}

fn main() {
    drive(|| async { (subject().await)() });
}
