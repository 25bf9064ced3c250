//! One macro argument calls a method of a saved `&mut`, and another stores a borrow of it in a saved local.

use coro_probe::*;

use std::cell::Cell;

#[coro]
async fn print_length(text: &mut String) {
    let stored = Cell::new(None);
    pause().await;
    println!("{} {:?}", text.len(), (&stored).set(Some(&text)));
    pause().await;
    note(stored.get().unwrap().len());
}

pub fn run() {
    drive(|| print_length(Box::leak(Box::new("abc".to_string()))));
}
