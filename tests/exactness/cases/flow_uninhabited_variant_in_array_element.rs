//! A pattern on an element of a saved array omits an uninhabited variant.

use coro_probe::*;

#[coro]
async fn get_first(results: [Result<u32, std::convert::Infallible>; 1]) -> u32 {
    pause().await;
    let Ok(value) = results[0];
    value
}

pub fn run() {
    drive(|| get_first([Ok(1)]));
}
