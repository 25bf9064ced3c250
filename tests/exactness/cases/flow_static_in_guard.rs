//! A `static` in a guard that suspends exists once, whichever alternative matched.

use coro_probe::*;

use std::sync::atomic::{AtomicBool, Ordering};

#[coro]
async fn classify_code(code: u32) -> &'static str {
    match code {
        1 | 2
            if later((|| {
                static IS_FIRST: AtomicBool = AtomicBool::new(true);
                IS_FIRST.swap(false, Ordering::Relaxed)
            })())
            .await =>
        {
            "first"
        }
        _ => "repeated",
    }
}

pub fn run() {
    drive(|| classify_code(1));
    drive(|| classify_code(2));
}
