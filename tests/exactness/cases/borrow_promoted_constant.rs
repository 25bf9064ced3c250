//! A borrowed constant is `'static`, and stays valid after the frame that named it is gone.

use coro_probe::*;

#[coro]
async fn table() -> &'static [u8] {
    let row: &'static [u8] = later(&[1, 2, 3]).await;
    pause().await;
    row
}

#[coro]
async fn other_table() -> [u8; 3] {
    let row = [7, 8, 9];
    later(&row).await;
    row
}

#[coro]
async fn both() -> (&'static [u8], [u8; 3]) {
    (table().await, other_table().await)
}

pub fn run() {
    drive(both);
}
