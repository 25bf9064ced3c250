//! A macro assigns to a local that was moved out, so nothing is dropped a second time.

use coro_probe::*;

macro_rules! set {
    ($place:expr, $value:expr) => {
        $place = $value
    };
}

#[coro]
async fn refill() {
    let mut item = DropTracer::new("first");
    pause().await;
    drop(item);
    set!(item, DropTracer::new("second"));
    pause().await;
    item.show();
}

pub fn run() {
    drive(refill);
}
