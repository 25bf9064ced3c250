//! An item has the name of the struct in a parameter's pattern.

use coro_probe::*;

struct Point {
    x: u8,
}
#[coro]
async fn subject(Point { x }: Point) -> u8 {
    struct Point(u8);
    pause().await;
    Point(x).0
}
pub fn run() {
    drive(|| subject(Point { x: 1 }));
}
