//! A borrowed tuple is promoted although an element is a macro whose value is the constant `()`.

use coro_probe::*;

#[coro]
async fn print_limit() {
    let pair: &((), u64);
    pair = &(println!("row"), 7);
    pause().await;
    note(pair.1);
}

pub fn run() {
    drive(|| print_limit());
}
