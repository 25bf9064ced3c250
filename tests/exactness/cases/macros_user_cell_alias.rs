//! A macro reaches one `Cell` by name and through a reference.

use coro_probe::*;
use std::cell::Cell;

macro_rules! both {
    ($a:expr, $b:expr) => {
        $a.set(2);
        $b.set($b.get() + 10);
    };
}

#[coro]
async fn f() {
    let c = Cell::new(1);
    let r = &c;
    pause().await;
    both!(c, r);
    pause().await;
    note(r.get());
}

pub fn run() {
    drive(f);
}
