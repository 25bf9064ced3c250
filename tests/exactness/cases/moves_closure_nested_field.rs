//! A `move` closure in a branch takes a nested field of a parameter, and the rest drops once.

use coro_probe::*;

#[coro]
async fn f(mut record: (DropTracer, (DropTracer, DropTracer)), flag: bool) {
    if flag {
        let mut _push = move |n: usize| record.1.0.push(n);
        pause().await;
    }
}

pub fn run() {
    for flag in [true, false] {
        drive(|| f((DropTracer::new("a"), (DropTracer::new("b"), DropTracer::new("c"))), flag));
    }
}
