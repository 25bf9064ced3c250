//! E0384: a local without `mut` is assigned again after a suspension.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> usize {
    let item = DropTracer::new("first");
    item.show();
    pause().await;
    item = DropTracer::new("second");
    item.get_name_length()
}

fn main() {
    drive(subject);
}
