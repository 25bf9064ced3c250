//! A nested destructuring assignment leaves the element that `_` matches.

use coro_probe::*;

#[coro]
async fn subject() {
    let source = (DropTracer::new("a"), DropTracer::new("b"));
    let mut target = (DropTracer::new("c"), DropTracer::new("d"));
    pause().await;
    (target.1, _) = source;
    source.1.show();
    (_, target.0) = (DropTracer::new("e"), later(DropTracer::new("f")).await);
    note("end");
}
pub fn run() {
    drive(subject);
}
