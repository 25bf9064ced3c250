//! An `async` block without `move` iterates over a local by value and matches another.

use coro_probe::*;

#[coro]
async fn sum_items(items: Vec<DropTracer>, extra: Option<DropTracer>) -> usize {
    let work = async {
        let mut total = 0;
        for item in items {
            total += later(item).await.consume();
        }
        if let Some(extra) = extra {
            total += extra.consume();
        }
        total
    };
    work.await
}
pub fn run() {
    drive(|| sum_items(vec![DropTracer::new("a")], Some(DropTracer::new("b"))));
}
