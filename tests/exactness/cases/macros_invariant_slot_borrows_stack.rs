//! A macro argument stores a borrow of an unsaved local through a saved reference.

use coro_probe::*;

#[coro]
async fn insert_name() {
    let mut storage = std::collections::BTreeSet::new();
    let names = &mut storage;
    pause().await;
    let name = String::from("a");
    assert!(names.insert(name.as_str()));
}

pub fn run() {
    drive(insert_name);
}
