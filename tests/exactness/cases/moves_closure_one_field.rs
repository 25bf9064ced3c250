//! A `move` closure takes only the field that it names.

use coro_probe::*;

#[coro]
async fn f() {
    let p = (DropTracer::new("a"), DropTracer::new("b"));
    pause().await;
    let c = move || p.0.show();
    c();
    drop(c);
    pause().await;
}

pub fn run() {
    drive(f);
}
