//! Before edition 2024, a saved local may be named `gen`.
//! Needs an edition before 2024.

use coro_probe::*;

#[coro]
async fn increment_generation(gen: u16) -> u16 {
    pause().await;
    gen + 1
}

pub fn run() {
    drive(|| increment_generation(1));
}
