//! The last use of an unaligned field copies it, also in a closure.

use coro_probe::fixtures::*;

#[repr(C, packed)]
struct Packed {
    tag: u8,
    size: usize,
}

#[coro]
async fn sizes(first: Packed, second: Packed) -> usize {
    let tag = later(first.tag).await;
    let size = || second.size + 1;
    usize::from(tag) + first.size + size()
}

pub fn run() {
    explore_paths(|| Box::pin(sizes(Packed { tag: 1, size: 2 }, Packed { tag: 3, size: 4 })));
}
