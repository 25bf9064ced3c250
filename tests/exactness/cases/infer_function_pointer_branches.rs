//! Two functions in branches coerce to a pointer after a suspension in one.

use coro_probe::*;

fn add_one(value: u32) -> u32 {
    value + 1
}
fn double_value(value: u32) -> u32 {
    value * 2
}
#[coro]
async fn pick_handler(doubles: bool) -> u32 {
    let handler = if doubles {
        pause().await;
        double_value
    } else {
        add_one
    };
    handler(later(3).await)
}
pub fn run() {
    drive(|| pick_handler(true));
}
