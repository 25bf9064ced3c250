//! A coroutine whose items have lifetimes is still `Send` only if all that it holds is.

use coro_runtime::{SendGenerator, coro, generator};
use std::cell::Cell;
use std::rc::Rc;

fn require_send(_: impl Send) {}

#[coro]
fn hold_iterator() -> SendGenerator<'static, &'static str> {
    co_yield_from!([Rc::new("a")].into_iter().map(|text| *text));
}

fn yield_cell(cell: &Cell<u8>) {
    require_send(generator! { yield cell; });
}

fn main() {}
