//! An assignment to a unit struct moves nothing.

use coro_probe::*;

struct _Token;
impl Drop for _Token {
    fn drop(&mut self) {
        note("drop token");
    }
}
#[coro]
async fn subject() {
    let held = _Token;
    pause().await;
    _Token = held;
    note("after assignment");
    drop(held);
}
pub fn run() {
    drive(subject);
}
