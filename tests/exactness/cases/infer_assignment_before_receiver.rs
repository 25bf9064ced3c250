//! A local is assigned before the type of a field is known, and that field is later a receiver.

use coro_probe::*;

#[coro]
async fn subject() -> String {
    let mut pair;
    pair = (Default::default(), 1);
    pause().await;
    pair.0 = String::new();
    pair.0.into()
}
pub fn run() {
    drive(subject);
}
