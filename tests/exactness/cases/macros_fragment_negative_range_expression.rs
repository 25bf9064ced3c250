//! Negative literal fragments are the bounds of a range pattern.

use coro_probe::*;

macro_rules! define {
    ($low:expr, $high:expr) => {
        #[coro]
        async fn subject(value: i32) -> bool {
            pause().await;
            match value { $low..=$high => true, _ => false }
        }
    };
}
define!(-5, 5);
pub fn run() { drive(|| subject(1)); }
