//! A closure or a future would use the context of an earlier resume.

use coro_runtime::{Script, coro};

#[coro(lowering = "explicit")]
fn capture_in_closure_explicit() -> Script<'static, (), String> {
    let text = co_context!();
    let mut clear = move || text.clear();
    co_yield!();
    clear();
}

#[coro(lowering = "native")]
fn capture_in_closure_native() -> Script<'static, (), String> {
    let text = co_context!();
    let mut clear = move || text.clear();
    co_yield!();
    clear();
}

#[coro(lowering = "explicit")]
fn capture_in_future_explicit() -> Script<'static, (), String> {
    let text = co_context!();
    let future = async move { text.clear() };
    co_yield!();
    coro_runtime::block_on(future);
}

#[coro(lowering = "native")]
fn capture_in_future_native() -> Script<'static, (), String> {
    let text = co_context!();
    let future = async move { text.clear() };
    co_yield!();
    coro_runtime::block_on(future);
}

fn main() {}
