//! A saved local has the name of the drop guards of a tail before edition 2024.

use coro_probe::*;

#[coro]
async fn get_length() -> usize {
    let __guards = DropTracer::new("guards");
    pause().await;
    __guards.name().len()
}

pub fn run() {
    drive(get_length);
}
