//! A fragment with `&&` is the scrutinee of an `if let`.

use coro_probe::*;

macro_rules! define {
    ($condition:expr) => {
        #[coro]
        async fn subject() -> impl std::fmt::Debug {
            pause().await;
            if let false = $condition { 1 } else { 2 }
        }
    };
}
define!(seen("left", true) && seen("right", false));

pub fn run() {
    drive(subject);
}
