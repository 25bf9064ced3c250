//! `..base` moves the fields that it supplies and leaves the others.

use coro_probe::*;

struct S {
    a: DropTracer,
    b: DropTracer,
}

#[coro]
async fn f() {
    let s = S {
        a: DropTracer::new("a"),
        b: DropTracer::new("b"),
    };
    pause().await;
    let t = S {
        a: DropTracer::new("c"),
        ..s
    };
    pause().await;
    t.b.show();
}

pub fn run() {
    drive(f);
}
