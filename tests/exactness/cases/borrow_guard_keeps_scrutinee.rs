//! A guard keeps a borrow of a scrutinee that is a reference.

use coro_probe::*;

#[coro]
async fn subject() -> u64 {
    let number = 7u64;
    let mut kept: Option<&&u64> = None;
    match &number {
        reference
            if {
                kept = Some(&reference);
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
