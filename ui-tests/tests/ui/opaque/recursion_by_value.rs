//! A frame cannot hold itself.

use coro_runtime::coro;

#[coro]
fn count_levels(depth: u32) -> impl Future<Output = u32> {
    if depth == 0 { 0 } else { count_levels(depth - 1).await + 1 }
}

fn main() {
    coro_runtime::block_on(count_levels(1));
}
