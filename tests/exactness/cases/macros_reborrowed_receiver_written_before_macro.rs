//! A statement writes through a saved `&mut`, and then a macro calls a method of it.

use coro_probe::*;

#[coro]
async fn describe(items: &mut Vec<u32>) -> (Option<u32>, String) {
    pause().await;
    (items.pop(), format!("{}", items.len()))
}

pub fn run() {
    drive(|| async { describe(&mut vec![1, 2]).await });
}
