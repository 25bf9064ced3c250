//! A unit struct that dereferences to a function is a temporary of the statement that awaits the call.

use coro_probe::*;

struct Handler;

impl std::ops::Deref for Handler {
    type Target = fn() -> Pause;

    fn deref(&self) -> &Self::Target {
        &(pause as fn() -> Pause)
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        note("drop handler");
    }
}

#[coro]
async fn call_handler() {
    Handler().await;
}

pub fn run() {
    drive(call_handler);
}
