//! A closure in a guard compares a by-reference binding, and outlives the guard.

use coro_probe::*;

#[coro]
async fn subject() -> bool {
    let pair = (7u64, 8u64);
    let mut kept = None;
    match &pair {
        (first, _)
            if {
                kept = Some(|| first == &7);
                true
            } =>
        {
            pause().await;
            kept.unwrap()()
        }
        _ => false,
    }
}
pub fn run() {
    drive(subject);
}
