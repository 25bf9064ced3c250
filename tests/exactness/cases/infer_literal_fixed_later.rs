//! Literals take their types from uses that come after a suspension.

use coro_probe::*;

fn narrow(n: u8) -> u8 {
    n
}

#[coro]
async fn literals() -> (u8, u64, String) {
    let small = 200;
    let large = 1;
    let ratio = 0.1;
    let plain = 1;
    pause().await;
    let wrapped = narrow(small).wrapping_add(100);
    let single: f32 = ratio;
    pause().await;
    let text = format!("{:.10} {}", single, plain << 31);
    (wrapped, large << 40, text)
}

pub fn run() {
    drive(literals);
}
