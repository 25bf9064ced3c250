//! A value is moved out of a `Box`, in whole or in part, and the box is filled again.

use coro_probe::*;

#[coro]
async fn unbox() -> Box<DropTracer> {
    let mut single = Box::new(DropTracer::new("single"));
    let pair = Box::new((DropTracer::new("left"), DropTracer::new("right")));
    pause().await;
    let inner = *single;
    let right = pair.1;
    pause().await;
    *single = inner.with(right);
    pause().await;
    pair.0.show();
    single
}

pub fn run() {
    drive(unbox);
}
