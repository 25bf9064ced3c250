//! An item that waits in the promise would move to another thread, although no local holds it.

use coro_runtime::{SendGenerator, coro};
use std::rc::Rc;

#[coro]
fn shared() -> SendGenerator<'static, Rc<u32>> {}

fn main() {}
