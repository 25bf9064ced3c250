//! A unit struct used as a receiver is a temporary with a destructor.

use coro_probe::*;

struct U;
impl U {
    fn get(&self) -> u8 {
        1
    }
}
impl Drop for U {
    fn drop(&mut self) {
        note("U")
    }
}
struct W(u8);
impl W {
    fn get(&self) -> u8 {
        1
    }
}
impl Drop for W {
    fn drop(&mut self) {
        note("W")
    }
}

#[coro]
async fn f() {
    note(U.get() + later(1).await);
    note(W(2).get() + later(1).await);
}

pub fn run() {
    drive(f);
}
