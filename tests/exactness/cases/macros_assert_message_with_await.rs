//! The default message of an `assert!` quotes a multi-line condition that awaits.
//! Needs `async fn`.

use coro_probe::*;

#[coro]
async fn check_empty() {
    assert!(
        later(vec![1])
            .await
            .is_empty()
    );
}

pub fn run() {
    drive(check_empty);
}
