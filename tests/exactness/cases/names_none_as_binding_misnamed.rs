//! `None` names a function, and so is a binding in a pattern.

use coro_probe::*;

fn None() {}
#[coro]
async fn subject() {
    let None = DropTracer::new("guard");
    pause().await;
    note("end of body");
}
pub fn run() {
    drive(subject);
}
