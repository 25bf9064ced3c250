//! A closure argument borrows through a box before a later argument frees the box.

use coro_probe::*;

struct Entry {
    name: &'static str,
}

fn apply_function(function: impl Fn(usize) -> usize, value: usize) -> usize {
    function(value)
}

async fn store_entry(entry: Box<Entry>) -> usize {
    drop(entry);
    later(1).await
}

#[coro]
async fn measure_entry() -> usize {
    let entry = Box::new(Entry { name: "name" });
    apply_function(|extra| entry.name.len() + extra, store_entry(entry).await)
}

pub fn run() {
    drive(measure_entry);
}
