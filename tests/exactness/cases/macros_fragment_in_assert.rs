//! A failed `assert!` quotes a fragment that has a struct literal.

use coro_probe::*;

#[derive(PartialEq)]
struct Point {
    x: u32,
}
macro_rules! define {
    ($condition:expr) => {
        #[coro]
        async fn subject() {
            assert!($condition);
        }
    };
}
define!(Point { x: 1 } == Point { x: 2 });
pub fn run() {
    drive(subject);
}
