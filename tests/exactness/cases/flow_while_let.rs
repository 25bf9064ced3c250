//! `while let` drains a stack that the body refills.

use coro_probe::*;

#[coro]
async fn expand(start: u32) -> Vec<u32> {
    let mut stack = vec![start];
    let mut order = Vec::new();
    while let Some(top) = stack.pop() {
        pause().await;
        order.push(top);
        if top > 1 {
            stack.push(top / 2);
            stack.push(later(top - 2).await);
        }
    }
    order
}

pub fn run() {
    drive(|| expand(3));
}
