//! Items declared in the body are visible on both sides of a suspension, even before their text.

use coro_probe::*;

#[coro]
async fn local_items(n: u32) -> u32 {
    let first = Meter(double(n));
    pause().await;
    struct Meter(u32);
    const LIMIT: u32 = 8;
    fn double(first: u32) -> u32 {
        return first * 2;
    }
    macro_rules! reading {
        () => {
            first.0
        };
    }
    use std::cmp::Ordering::*;
    match later(reading!().cmp(&LIMIT)).await {
        Less => later(reading!()).await,
        Equal | Greater => LIMIT,
    }
}

pub fn run() {
    drive(|| local_items(3));
    drive(|| local_items(5));
}
