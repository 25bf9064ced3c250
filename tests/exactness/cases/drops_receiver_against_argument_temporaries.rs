//! When a call panics, a receiver that was moved and its arguments' temporaries drop in rustc's order.

use coro_probe::*;

fn fail(_: &DropTracer) -> usize {
    panic!("failed")
}

#[coro]
async fn tail(item: DropTracer) -> DropTracer {
    item.with(later(1).await).with(fail(&DropTracer::new("temporary")))
}

#[coro]
async fn statement(item: DropTracer) {
    item.with(later(1).await).with(fail(&DropTracer::new("temporary"))).show();
}

pub fn run() {
    drive(|| tail(DropTracer::new("receiver")));
    drive(|| statement(DropTracer::new("receiver")));
}
