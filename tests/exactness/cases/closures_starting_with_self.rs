//! The body of a `move` closure starts with `self`.

use coro_probe::*;

struct Counter {
    count: usize,
}
impl Counter {
    #[coro]
    async fn subject(&self) {
        pause().await;
        let pair = (DropTracer::new("a"), DropTracer::new("b"));
        let callback = move || self.count + pair.0.get_name_length();
        note(callback());
        drop(callback);
        note("end");
    }
}
pub fn run() {
    let counter = Counter { count: 1 };
    drive(|| counter.subject());
}
