//! E0596: a vector is cleared through a shared reference while an element is borrowed.

use coro_probe::*;

#[coro_runtime::coro]
async fn subject() -> String {
    let list = vec![String::from("element")];
    let shared = &list;
    let element = &shared[0];
    pause().await;
    shared.clear();
    element.clone()
}

fn main() {
    drive(subject);
}
