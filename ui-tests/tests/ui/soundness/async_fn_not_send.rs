//! A mutex would be unlocked on a thread that did not lock it.

use coro_runtime::{coro, yield_now};
use std::sync::Mutex;

#[coro]
async fn increment(number: &Mutex<u32>) {
    let mut guard = number.lock().unwrap();
    yield_now().await;
    *guard += 1;
}

fn main() {
    let _ = increment(&Mutex::new(0)).into_send();
}
