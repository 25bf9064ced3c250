//! A statement fragment is an `if` with no semicolon after it.

use coro_probe::*;

macro_rules! define {
    ($statement:stmt) => {
        #[coro]
        async fn subject() {
            $statement
            pause().await;
        }
    };
}
define!(if true {
    note("statement")
});
pub fn run() {
    drive(subject);
}
