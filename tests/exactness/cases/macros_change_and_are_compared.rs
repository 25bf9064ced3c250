//! A macro changes the one local that it names, and its value is only borrowed.

use coro_probe::*;

macro_rules! next {
    ($items:ident) => {
        $items.pop()
    };
}

#[coro]
async fn compared() -> bool {
    let mut items = vec![DropTracer::new("first"), DropTracer::new("second")];
    pause().await;
    next!(items).is_some()
}

pub fn run() {
    drive(compared);
}
