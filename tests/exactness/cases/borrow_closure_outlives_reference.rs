//! A closure captures what a reference points to, so it may outlive the reference.

use coro_probe::*;

#[coro]
async fn f() {
    let mut v = Vec::new();
    for w in ["a", "bb"] {
        v.push(|| w.len());
        pause().await;
    }
    note(v[0]() * 10 + v[1]());
}

pub fn run() {
    drive(f);
}
