//! A macro in a method's argument reads the receiver.

use coro_probe::*;

macro_rules! last_index {
    ($values:expr) => {
        $values.len() - 1
    };
}
#[coro]
async fn get_last() -> Option<u32> {
    let values = later(vec![1, 2]).await;
    values.get(last_index!(values)).copied()
}
pub fn run() {
    drive(get_last);
}
