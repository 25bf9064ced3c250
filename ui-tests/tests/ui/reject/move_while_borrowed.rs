//! E0505: a local is consumed while a reference to it is held across a suspension.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> String {
    let item = DropTracer::new("item");
    let name = item.name();
    pause().await;
    item.consume();
    pause().await;
    name.to_owned()
}

fn main() {
    drive(subject);
}
