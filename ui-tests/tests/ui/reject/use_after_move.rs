//! E0382: a local moved before a suspension is used after it.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> usize {
    let item = DropTracer::new("item");
    pause().await;
    item.consume();
    pause().await;
    item.get_name_length()
}

fn main() {
    drive(subject);
}
