//! The target would be freed while it is part of its caller's chain.

use coro_runtime::{Handle, block_on, coro};

#[coro]
async fn visit(target: &mut Handle<'_>) {
    target.await;
}

fn destroy_early(mut target: Handle<'static>) {
    let caller = visit(&mut target);
    target.destroy();
    block_on(caller);
}

fn main() {}
