//! `&&str` is coerced to `&str` before a later argument frees the vector that held it.

use coro_probe::*;

fn format_pair(name: &str, count: usize) -> String {
    format!("{name}={count}")
}

async fn flush_names(names: Vec<&str>) -> usize {
    pause().await;
    names.len()
}

#[coro]
async fn describe_batch() -> String {
    let names = vec!["first", "second"];
    format_pair(&names[0], flush_names(names).await)
}

pub fn run() {
    drive(describe_batch);
}
