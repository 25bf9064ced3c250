//! A capitalized binding holds a value whose initializer calls a method of a saved local.

use coro_probe::*;

#[coro]
async fn subject() {
    let mutex = std::sync::Mutex::new(1);
    let name = DropTracer::new("n");
    pause().await;
    let (_Guard, count) = (name.child(&String::from("guard")), 1);
    note("end");
}
pub fn run() {
    drive(subject);
}
