//! A `let` moves a `&mut` field out of a saved struct.

use coro_probe::*;

struct Holder<'a> {
    buffer: &'a mut Vec<u32>,
}

#[coro]
async fn fill(mut items: Vec<u32>) -> usize {
    let holder = Holder { buffer: &mut items };
    pause().await;
    let buffer = holder.buffer;
    buffer.push(1);
    buffer.len()
}

pub fn run() {
    drive(|| fill(vec![1]));
}
