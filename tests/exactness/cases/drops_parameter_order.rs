//! Parameters drop after the locals in reverse order, but in written order if never polled.

use coro_probe::*;

#[coro]
async fn handle(used: DropTracer, _: DropTracer, _unused: DropTracer, moved: DropTracer) -> usize {
    let _local = DropTracer::new("local");
    pause().await;
    let length = moved.consume();
    pause().await;
    used.get_name_length() + length
}

pub fn run() {
    drive(|| {
        let [a, b, c, d] = ["used", "wildcard", "unused", "moved"].map(DropTracer::new);
        handle(a, b, c, d)
    });
}
