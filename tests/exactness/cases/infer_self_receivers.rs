//! Methods take `&self`, `&mut self` and `self`, and name `Self`.

use coro_probe::*;

struct Account(DropTracer);

impl Account {
    #[coro]
    async fn owner(&self) -> &str {
        later(self.0.name()).await
    }

    #[coro]
    async fn deposit(&mut self, amount: usize) {
        let total = self.owner().await.len() + amount;
        self.0.push(later(total).await);
    }

    #[coro]
    async fn close(mut self) -> DropTracer {
        self.deposit(5).await;
        let Self(record) = later(self).await;
        record
    }
}

pub fn run() {
    drive(|| Account(DropTracer::new("ada")).close());
}
