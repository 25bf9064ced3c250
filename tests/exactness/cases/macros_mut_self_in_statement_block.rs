//! A macro reads a field of `&mut self` in a statement that suspends with a pending operand.

use coro_probe::*;

struct Client {
    id: u32,
}

impl Client {
    #[coro]
    async fn request(&mut self) -> String {
        later(format!("client {}", self.id)).await
    }
}

pub fn run() {
    drive(|| async { Client { id: 1 }.request().await });
}
