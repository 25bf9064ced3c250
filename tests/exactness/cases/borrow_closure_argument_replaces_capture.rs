//! A closure argument is created after the receiver is dereferenced.

use coro_probe::*;

#[coro]
async fn sum_items(items: Vec<u32>, mut total: u32) -> u32 {
    let mut state = Some(1_u32);
    pause().await;
    let value = state.map_or(0_u32, |x| x.max(1));
    let other = items.iter().copied().scan(0_u32, |sum, x| { *sum = sum.wrapping_add(x); Some(*sum) }).count();
    value + other as u32
}

pub fn run() {
    drive(|| sum_items(vec![1], 2));
}
