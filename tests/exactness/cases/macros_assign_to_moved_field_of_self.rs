//! A macro assigns to a field of `self` that may have been moved out.

use coro_probe::*;

macro_rules! set {
    ($place:expr, $value:expr) => {
        $place = $value
    };
}

struct Pair(DropTracer, DropTracer);

impl Pair {
    #[coro]
    async fn refill(mut self, flag: bool) {
        if flag {
            drop(self.1);
        }
        pause().await;
        set!(self.1, DropTracer::new("new"));
    }
}

pub fn run() {
    for flag in [true, false] {
        drive(|| Pair(DropTracer::new("left"), DropTracer::new("right")).refill(flag));
    }
}
