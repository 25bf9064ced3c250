//! A guard borrows a binding, which promotes the scrutinee.

use coro_probe::*;

#[coro]
async fn subject<const N: u64>() -> &'static u64 {
    let mut kept = &0;
    match Some(N) {
        Some(number)
            if {
                kept = &number;
                true
            } =>
        {
            pause().await
        }
        _ => {}
    }
    kept
}

pub fn run() {
    drive(|| async { (subject::<7>().await, subject::<8>().await) });
}
