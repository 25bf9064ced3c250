//! E0381: a local initialised on one path only is read after a suspension.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject(fill: bool) -> usize {
    let item: DropTracer;
    if later(fill).await {
        item = DropTracer::new("item");
    }
    pause().await;
    item.get_name_length()
}

fn main() {
    drive(|| subject(false));
}
