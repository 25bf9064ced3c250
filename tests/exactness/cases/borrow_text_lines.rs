//! Slices of a local string are collected and compared across suspensions.

use coro_probe::*;

#[coro]
async fn longest_word() -> (String, usize) {
    let text = later("one three\nseventeen two\n").await.to_uppercase();
    let mut longest = "";
    let mut words = Vec::new();
    for line in text.lines() {
        for word in line.split(' ') {
            if later(word.len()).await > longest.len() {
                longest = word;
            }
            words.push(word);
        }
    }
    pause().await;
    (longest.to_owned(), words.len())
}

pub fn run() {
    drive(longest_word);
}
