//! A `&mut` result of a method of a saved local.

use coro_probe::*;

fn fill(buffer: &mut [u8]) -> usize { buffer.len() }
#[coro]
async fn run_steps(mut items: Vec<Vec<u8>>, mut map: std::collections::HashMap<u8, String>) -> usize {
    pause().await;
    let text: &str = map.entry(1).or_default();
    let mut other = Vec::new();
    pause().await;
    fill(items.first_mut().unwrap()) + fill(other.push_mut(vec![1_u8])) + text.len()
}

pub fn run() {
    drive(|| run_steps(vec![vec![1]], Default::default()));
}
