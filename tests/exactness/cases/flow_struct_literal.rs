//! Struct, tuple and array literals evaluate their parts in written order around awaits.

use coro_probe::*;

struct Order {
    id: u32,
    item: DropTracer,
    extras: [DropTracer; 2],
    label: (DropTracer, u8),
}

#[coro]
async fn build(id: u32) -> String {
    let order = Order {
        label: (DropTracer::new("label"), later(1).await),
        id,
        extras: [DropTracer::new("x"), later(DropTracer::new("y")).await],
        item: later(DropTracer::new("item")).await,
    };
    pause().await;
    note(order.id);
    format!("{} {:?} {:?}", order.item, order.extras, order.label)
}

pub fn run() {
    drive(|| build(9));
}
