//! An arm with a guard and the next arm both borrow the scrutinee mutably.

use coro_probe::*;

#[coro]
async fn subject(mut pair: (DropTracer, usize)) {
    match &mut pair {
        (first, 0) if seen("guard", true) => later(first.push("zero")).await,
        (first, _) => first.push("other"),
    }
}

#[coro]
async fn match_through_deref(pair: std::cell::RefCell<(DropTracer, usize)>) {
    let mut guard = pair.borrow_mut();
    match *guard {
        (ref mut first, 0) if seen("guard", true) => later(first.push("zero")).await,
        (ref first, _) => first.show(),
    }
}

pub fn run() {
    drive(|| match_through_deref((DropTracer::new("first"), 0).into()));
    drive(|| subject((DropTracer::new("first"), 0)));
}
