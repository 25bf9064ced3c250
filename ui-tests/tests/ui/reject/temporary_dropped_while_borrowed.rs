//! E0716: a borrow of an awaited temporary is kept past its statement.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> String {
    let name = later(DropTracer::new("temporary")).await.name();
    pause().await;
    name.to_owned()
}

fn main() {
    drive(subject);
}
