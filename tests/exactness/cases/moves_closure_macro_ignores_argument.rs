//! A disabled logging macro discards its argument with `let _`, so a `move` closure captures nothing.

use coro_probe::*;

macro_rules! log_verbose {
    ($value:expr) => {{
        let _ = $value;
    }};
}

#[coro]
async fn send_item() -> usize {
    let item = DropTracer::new("item");
    let callback = move || log_verbose!(item);
    pause().await;
    callback();
    item.consume()
}

pub fn run() {
    drive(send_item);
}
