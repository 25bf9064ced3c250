//! In edition 2018, a closure captures a whole local, although its body has an operand before a temporary.

use coro_probe::*;

fn print_both(first: DropTracer, second: &DropTracer) {
    note(format!("{} {}", first, second));
}

#[coro]
async fn print_pair() {
    pause().await;
    let pair = (DropTracer::new("first"), DropTracer::new("second"));
    let print = || print_both(pair.0, &DropTracer::new("temporary"));
    print();
    note("end");
}

pub fn run() {
    drive(|| print_pair());
}
