//! A fragment that is a struct literal is a scrutinee.

use coro_probe::*;

struct Point {
    x: u8,
}
macro_rules! define {
    ($value:expr) => {
        #[coro]
        async fn subject() -> u8 {
            pause().await;
            match $value {
                Point { x } => x,
            }
        }
    };
}
define!(Point { x: 1 });
pub fn run() {
    drive(subject);
}
