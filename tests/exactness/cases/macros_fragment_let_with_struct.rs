//! A statement fragment is a `let` of a struct literal.

use coro_probe::*;

struct Point {
    x: u32,
}
macro_rules! define {
    ($statement:stmt) => {
        #[coro]
        async fn subject() {
            $statement;
            pause().await;
        }
    };
}
define!(let _point = Point { x: 1 });
pub fn run() {
    drive(subject);
}
