//! A `&str` element is reborrowed as the base of an index before the index frees its vector.

use coro_probe::*;

async fn flush_names(names: Vec<&str>) -> usize {
    pause().await;
    names.len()
}

#[coro]
async fn get_prefix() -> String {
    let names = vec!["first", "second"];
    names[0][..flush_names(names).await].to_string()
}

pub fn run() {
    drive(get_prefix);
}
