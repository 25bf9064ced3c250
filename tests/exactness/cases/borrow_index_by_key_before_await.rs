//! A map is indexed by a borrowed key, and the awaited argument changes another local.

use coro_probe::*;

#[coro]
async fn add_to_entry() -> u32 {
    let map = std::collections::BTreeMap::from([(String::from("a"), 1_u32)]);
    let key = later(String::from("a")).await;
    let mut log = vec![1_u32];
    map[&key].max(later(log.pop().unwrap()).await)
}
pub fn run() {
    drive(add_to_entry);
}
