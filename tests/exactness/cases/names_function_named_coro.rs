//! The function has the name of the module that generated code uses.

use coro_probe::*;

#[coro]
async fn coro() {
    pause().await;
}
use coro as subject;
pub fn run() {
    drive(subject);
}
