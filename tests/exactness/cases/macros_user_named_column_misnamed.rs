//! A macro named `column!` reads the current value of a parameter.

use coro_probe::*;

macro_rules! column {
    ($row:expr, $index:expr) => {
        $row[$index]
    };
}

#[coro]
async fn read_column(mut row: [u32; 2]) -> u32 {
    row = later([30, 40]).await;
    column!(row, 1)
}

pub fn run() {
    drive(|| read_column([1, 2]));
}
