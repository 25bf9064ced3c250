//! An array parameter drops in order if never polled, though the body may move from it.

use coro_probe::*;

#[coro]
async fn f(pair: [DropTracer; 2]) {
    let [ref first, second] = pair;
    later(second).await;
    first.show();
}

pub fn run() {
    drive(|| f(["first", "second"].map(DropTracer::new)));
}
