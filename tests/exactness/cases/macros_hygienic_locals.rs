//! A macro writes the coroutine; two locals spelled `x` stay apart.

use coro_probe::*;

macro_rules! mk {
    ($o:ident) => {
        #[coro]
        async fn g() -> u8 {
            let $o = 1;
            let x = 2;
            pause().await;
            $o + x
        }
    };
}
mk!(x);

pub fn run() {
    drive(g);
}
