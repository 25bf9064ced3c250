//! The outer index is checked before the inner one suspends.

use coro_probe::*;

#[coro]
async fn f() {
    let v = vec![vec![1]];
    note(v[3][later(0).await]);
}

pub fn run() {
    drive(f);
}
