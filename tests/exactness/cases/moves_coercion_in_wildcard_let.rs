//! A typed `let _` moves a local through a coercion.

use coro_probe::*;

#[coro]
async fn subject() {
    let boxed = Box::new(DropTracer::new("a"));
    pause().await;
    let _: Box<dyn std::fmt::Debug> = boxed;
    note("end");
}
pub fn run() {
    drive(subject);
}
