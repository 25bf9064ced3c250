//! Empty collections and `None` get their element types after a suspension.

use coro_probe::*;
use std::collections::BTreeMap;

#[coro]
async fn group(words: &[&str]) -> String {
    let mut lengths = Vec::new();
    let mut counts = BTreeMap::new();
    let mut last = None;
    let fallback = Default::default();
    pause().await;
    for word in words {
        lengths.push(later(word.len()).await);
        *counts.entry(*word).or_insert(0) += 1;
        last = Some(word.to_uppercase());
    }
    let last = last.unwrap_or(fallback);
    format!("{lengths:?} {counts:?} {last}")
}

pub fn run() {
    drive(|| group(&["to", "be", "to"]));
    drive(|| group(&[]));
}
