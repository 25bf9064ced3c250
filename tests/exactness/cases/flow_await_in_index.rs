//! Assignment runs its right side first; compound assignment does so only for primitives.

use coro_probe::*;
use std::num::Wrapping;

#[coro]
async fn update() -> (Vec<Vec<i32>>, [Wrapping<u8>; 2]) {
    // Rows are vectors: Rust 1.95 miscompiles `array[i][j.await]` on nested arrays.
    let mut grid = vec![vec![0; 2]; 2];
    grid[later(seen("row", 1)).await][seen("column", 0)] = later(seen("value", 5)).await;
    grid[0][later(seen("int place", 1)).await] += later(seen("int value", 2)).await;
    let mut rings = [Wrapping(250_u8); 2];
    rings[later(seen("ring place", 1)).await] += later(seen("ring value", 9)).await;
    grid[0][0] = grid[later(1).await][later(0).await] * 2;
    (grid, rings)
}

pub fn run() {
    drive(update);
}
