//! A struct literal is promoted to `'static` as the argument of an awaited call.

use coro_probe::*;

#[derive(Debug)]
struct Options {
    retries: u32,
}
async fn connect_with(options: &'static Options) -> u32 {
    later(options.retries).await
}
#[coro]
async fn connect_default() -> u32 {
    connect_with(&Options { retries: 3 }).await
}
pub fn run() {
    drive(connect_default);
}
