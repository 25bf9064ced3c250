//! A local is assigned before its type is known, and later loses a field.

use coro_probe::*;

#[derive(Default)]
struct Config {
    name: String,
}
fn check_config(_: &Config) {}

#[coro]
async fn subject() -> String {
    let config;
    config = Default::default();
    check_config(&config);
    pause().await;
    config.name
}

pub fn run() {
    drive(subject);
}
