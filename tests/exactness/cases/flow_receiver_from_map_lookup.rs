//! A number from `get(..).unwrap()` is copied before an argument changes the map.

use coro_probe::*;

use std::collections::HashMap;

async fn refresh_counts(counts: &mut HashMap<u32, u64>) -> u64 {
    pause().await;
    counts.insert(1, 1000);
    counts.reserve(1000);
    1
}

#[coro]
async fn add_counts() -> u64 {
    let mut counts = HashMap::from([(1_u32, 5_u64)]);
    counts
        .get(&1)
        .unwrap()
        .saturating_add(refresh_counts(&mut counts).await)
}

pub fn run() {
    drive(add_counts);
}
