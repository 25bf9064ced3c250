//! Shadowed locals of different types stay alive, and come back into view when a block ends.

use coro_probe::*;

#[coro]
async fn refine(value: &str) -> String {
    let value = DropTracer::new(value);
    let value = value.name().trim();
    pause().await;
    {
        let value = later(value.len()).await;
        let value = DropTracer::new(value + 1);
        pause().await;
        value.show();
    }
    let value = later(value).await.to_uppercase();
    value + "!"
}

pub fn run() {
    drive(|| refine(" word "));
}
