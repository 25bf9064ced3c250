//! A guard keeps a borrow of a by-reference binding.

use coro_probe::*;

#[coro]
async fn subject() -> u64 {
    let pair = (7u64, 8u64);
    let mut kept: Option<&&u64> = None;
    match &pair {
        (first, _)
            if {
                kept = Some(&first);
                true
            } =>
        {
            pause().await;
            **kept.unwrap()
        }
        _ => 0,
    }
}
pub fn run() {
    drive(subject);
}
