//! E0507: a field is moved out through `&self` after a suspension.

use coro_probe::*;

struct Holder {
    item: DropTracer,
}

impl Holder {
    #[coro_runtime::coro]
    async fn subject(&self) -> usize {
        pause().await;
        self.item.consume()
    }
}

fn main() {
    let item = DropTracer::new("item");
    let holder = Holder { item };
    drive(|| holder.subject());
}
