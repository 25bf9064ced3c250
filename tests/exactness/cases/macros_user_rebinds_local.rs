//! A macro rebinds a local to a clone for a `move` closure.

use coro_probe::*;

macro_rules! clone { ($($name:ident),*) => { $(let $name = $name.clone();)* }; }
#[coro]
async fn share_item(item: DropTracer) -> usize {
    let task = {
        clone!(item);
        async move { item.consume() }
    };
    task.await + item.consume()
}
pub fn run() {
    drive(|| share_item(DropTracer::new("a")));
}
