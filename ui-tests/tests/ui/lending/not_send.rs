//! Each coroutine would take an `Rc` to another thread.

use coro_runtime::{SendLendingGenerator, SendScript, coro};
use std::rc::Rc;

#[coro(lowering = "explicit")]
fn lend_from_rc_explicit() -> SendLendingGenerator<'static, u32> {
    co_yield!(&Rc::new(1));
}

#[coro(lowering = "native")]
fn lend_from_rc_native() -> SendLendingGenerator<'static, u32> {
    co_yield!(&Rc::new(1));
}

#[coro(lowering = "explicit")]
fn clone_context_explicit() -> SendScript<'static, (), Rc<u32>> {
    let _shared = Rc::clone(co_context!());
    co_yield!();
}

#[coro(lowering = "native")]
fn clone_context_native() -> SendScript<'static, (), Rc<u32>> {
    let _shared = Rc::clone(co_context!());
    co_yield!();
}

fn main() {}
