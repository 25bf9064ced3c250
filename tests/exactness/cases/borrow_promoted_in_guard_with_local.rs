//! A guard borrows a binding of a promoted scrutinee that assigns a local.

use coro_probe::*;

#[coro]
async fn subject() -> u64 {
    let (mut kept, mut count) = (&0, 0);
    match (7u64, count = 1) {
        (number, ())
            if {
                kept = &number;
                true
            } => {}
        _ => {}
    }
    pause().await;
    *kept + count
}

pub fn run() {
    drive(subject);
}
