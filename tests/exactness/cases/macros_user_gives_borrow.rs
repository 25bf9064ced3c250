//! A macro's value borrows the local that it names.

use coro_probe::*;

macro_rules! name {
    ($a:expr) => {
        $a.name()
    };
}

#[coro]
async fn f() {
    let x = DropTracer::new("x");
    let s = name!(x);
    pause().await;
    note(s);
    x.show();
}

pub fn run() {
    drive(f);
}
