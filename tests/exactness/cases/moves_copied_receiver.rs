//! A `Copy` receiver is copied before the arguments change it.

use coro_probe::*;

#[derive(Clone, Copy)]
struct K(u8);
impl K {
    fn increment(&mut self) -> u8 {
        self.0 += 10;
        0
    }
    fn plus(self, n: u8) -> u8 {
        self.0 + n
    }
}

#[coro]
async fn f() {
    let mut k = K(1);
    pause().await;
    note(k.plus(later(k.increment()).await));
}

pub fn run() {
    drive(f);
}
