//! A match arm of a `let` extends two temporaries, and calls a method of a saved local with a temporary.

use coro_probe::*;

#[coro]
async fn hold_pair(parent: DropTracer, count: u32) {
    pause().await;
    let _pair = match count {
        _ => (&parent.child(&count.to_string()), &DropTracer::new("second")),
    };
    note("end of the body");
}

pub fn run() {
    drive(|| hold_pair(DropTracer::new("parent"), 2));
}
