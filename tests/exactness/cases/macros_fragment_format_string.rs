//! A format string that captures a local is a fragment.

use coro_probe::*;

macro_rules! define {
    ($name:ident, $template:literal) => {
        #[coro]
        async fn subject() {
            let $name = 1;
            pause().await;
            println!($template);
        }
    };
}
define!(count, "{count}");
pub fn run() {
    drive(subject);
}
