//! A statement fragment is a `let`.

use coro_probe::*;

macro_rules! define {
    ($statement:stmt) => {
        #[coro]
        async fn subject() {
            $statement;
            pause().await;
        }
    };
}
define!(let _point = 1);
pub fn run() {
    drive(subject);
}
