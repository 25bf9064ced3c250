//! A macro in a pattern leaves a field, so a `move` closure does not capture that field.

use coro_probe::*;

macro_rules! first {
    ($binding:ident) => {
        ($binding, _)
    };
}

#[coro]
async fn split_pair(pair: (u32, DropTracer)) -> usize {
    let get_first = move || {
        let first!(id) = pair;
        id
    };
    pause().await;
    note(get_first());
    pair.1.consume()
}

pub fn run() {
    drive(|| split_pair((1, DropTracer::new("text"))));
}
