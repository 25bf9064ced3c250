//! A macro declares a local that shadows another; both live to the end.

use coro_probe::*;

macro_rules! open {
    ($a:ident) => {
        let $a = DropTracer::new("new");
    };
}

#[coro]
async fn f() {
    let x = DropTracer::new("old");
    pause().await;
    open!(x);
    pause().await;
    x.show();
}

pub fn run() {
    drive(f);
}
