//! A disabled logging macro in a `move` closure captures nothing, also with `--cap-lints allow`.

use coro_probe::*;

macro_rules! log_verbose {
    ($($argument:tt)*) => {
        ()
    };
}

#[coro]
async fn send_item() -> usize {
    let item = DropTracer::new("item");
    let callback = move || log_verbose!("sending {}", item);
    pause().await;
    callback();
    item.consume()
}

pub fn run() {
    drive(send_item);
}
