//! A field is copied as a receiver before an argument calls `trim(&mut self)`.

use coro_probe::*;

struct Cache {
    size: usize,
}

impl Cache {
    async fn trim(&mut self) -> usize {
        pause().await;
        self.size = 4;
        self.size
    }

    #[coro]
    async fn count_evicted(&mut self) -> usize {
        self.size.saturating_sub(self.trim().await)
    }
}

pub fn run() {
    drive(|| async { Cache { size: 10 }.count_evicted().await });
}
