//! A body with an opaque macro declares a function named `context`.

use coro_probe::*;

#[coro]
async fn print_context() {
    fn context() -> &'static str {
        "request"
    }
    std::pin::pin!(pause()).await;
    note(context());
}

pub fn run() {
    drive(print_context);
}
