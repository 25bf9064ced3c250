//! A capitalized binding holds a value whose initializer passes a saved local to a macro.

use coro_probe::*;

#[coro]
async fn subject() {
    let name = String::from("guard");
    pause().await;
    let _Guard = DropTracer::new(format!("{name}"));
    note("end of body");
}
pub fn run() {
    drive(subject);
}
