//! A coroutine that must stay on its thread would run wherever its caller has been sent.

use coro_runtime::{Handle, SendTask, coro};

#[coro]
fn visit(next: fn() -> &'static mut Handle<'static>) -> SendTask<'static, ()> {
    next().await;
}

fn main() {}
