//! E0382: a format string captures a local that one branch moved.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject(send: bool) -> String {
    let item = DropTracer::new("item");
    if later(send).await {
        drop(item);
    }
    pause().await;
    format!("{item}")
}

fn main() {
    drive(|| subject(true));
}
