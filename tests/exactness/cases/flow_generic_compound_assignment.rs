//! In generic code, `+=` runs its place first even when the type turns out to be a primitive.

use coro_probe::*;

#[coro]
async fn add<T: std::ops::AddAssign>(mut sums: [T; 2], value: T) -> [T; 2] {
    sums[seen("place", 1)] += later(seen("value", value)).await;
    sums
}

pub fn run() {
    drive(|| add([0, 0], 5));
}
