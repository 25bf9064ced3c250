//! An assignment to a lowercase unit struct moves nothing.

use coro_probe::*;

#[allow(non_camel_case_types)]
struct token;
impl Drop for token {
    fn drop(&mut self) {
        note("drop token");
    }
}
#[coro]
async fn subject() {
    let held = token;
    pause().await;
    token = held;
    note("after assignment");
    drop(held);
}
pub fn run() {
    drive(subject);
}
