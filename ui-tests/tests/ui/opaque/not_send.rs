//! An opaque coroutine has the auto traits of what it holds.

use coro_runtime::{coro, generator, yield_now};
use std::cell::Cell;
use std::rc::Rc;

#[coro(lowering = "explicit")]
fn hold_local() -> impl Iterator<Item = u8> {
    let shared = Rc::new(1);
    co_yield!(0);
    drop(shared);
}

#[coro(lowering = "native")]
fn hold_parameter(_shared: Rc<u8>) -> impl Future<Output = ()> + Unpin {}

#[coro(lowering = "explicit")]
fn hold_cell() -> impl Future<Output = ()> {
    let cell = Cell::new(1);
    yield_now().await;
    drop(cell);
}

#[coro]
fn yield_shared() -> impl Iterator<Item = Rc<u8>> {
    co_yield!(Rc::new(1));
}

fn require_send(_: impl Send) {}
fn require_sync(_: impl Sync) {}

fn main() {
    require_send(hold_local());
    require_send(hold_parameter(Rc::new(1)));
    require_sync(hold_cell());
    require_send(yield_shared());
    let shared = Rc::new(1);
    require_send(generator! { yield *shared; });
}
