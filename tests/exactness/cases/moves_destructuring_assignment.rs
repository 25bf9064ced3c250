//! Two locals swap through a destructuring assignment.

use coro_probe::*;

#[coro]
async fn f() {
    let (mut a, mut b) = (DropTracer::new("a"), DropTracer::new("b"));
    pause().await;
    (a, b) = (b, a);
    pause().await;
    a.show();
    b.show();
}

pub fn run() {
    drive(f);
}
