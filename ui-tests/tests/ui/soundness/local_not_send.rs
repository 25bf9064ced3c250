//! Two threads would change one reference count.

use coro_runtime::{SendTask, coro, yield_now};
use std::rc::Rc;

#[coro]
fn count() -> SendTask<'static, usize> {
    let shared = Rc::new(());
    yield_now().await;
    Rc::strong_count(&shared)
}

fn main() {}
