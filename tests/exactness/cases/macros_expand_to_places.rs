//! A macro that expands to a place is changed where it is, and an import hides a local.

use coro_probe::*;

macro_rules! first {
    ($rows:expr) => {
        $rows[0]
    };
}

fn two() -> u32 {
    2
}

#[coro]
async fn places(mut rows: [[u32; 2]; 1]) -> [[u32; 2]; 1] {
    let step: fn() -> u32 = || 1;
    pause().await;
    first!(rows).reverse();
    first!(rows)[0] += later(10).await + step();
    {
        use self::two as step;
        first!(rows)[1] = step();
    }
    rows
}

pub fn run() {
    drive(|| places([[1, 2]]));
}
