//! A macro named `todo!` that only logs does not run the other branch.

use coro_probe::*;

macro_rules! todo {
    () => {
        note("not implemented")
    };
}

#[coro]
async fn send_item(is_cached: bool) {
    let item = DropTracer::new("item");
    if is_cached {
        item.consume();
        todo!()
    } else {
        pause().await;
        item.consume();
    }
    note("sent");
}

pub fn run() {
    drive(|| send_item(true));
}
