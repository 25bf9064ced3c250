//! A constant that is borrowed mutably in a tail is a temporary, and ends when the edition says.

use coro_probe::*;

struct Loud(u8);

impl Drop for Loud {
    fn drop(&mut self) {
        note(self.0);
    }
}

const CONSTANT: Loud = Loud(1);

#[coro]
#[allow(const_item_mutation)]
async fn tail() -> u8 {
    let _local = DropTracer::new("local");
    pause().await;
    std::mem::replace(&mut CONSTANT.0, 2)
}

pub fn run() {
    drive(tail);
}
