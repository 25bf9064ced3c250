//! Cancelling the script at the yield would run a destructor with no context.

use coro_runtime::{Script, coro};

struct ClearOnDrop<'c>(&'c mut String);

impl Drop for ClearOnDrop<'_> {
    fn drop(&mut self) {
        self.0.clear();
    }
}

impl ClearOnDrop<'_> {
    fn get_length(&self) -> usize {
        self.0.len()
    }
}

#[coro(lowering = "explicit")]
fn drop_only_at_cancellation_explicit() -> Script<'static, (), String> {
    let _guard = ClearOnDrop(co_context!());
    co_yield!();
    loop {}
}

#[coro(lowering = "native")]
fn drop_only_at_cancellation_native() -> Script<'static, (), String> {
    let _guard = ClearOnDrop(co_context!());
    co_yield!();
    loop {}
}

#[coro(lowering = "explicit")]
fn drop_temporary_explicit() -> Script<'static, usize, String> {
    co_yield!(ClearOnDrop(co_context!()).get_length());
}

#[coro(lowering = "native")]
fn drop_temporary_native() -> Script<'static, usize, String> {
    co_yield!(ClearOnDrop(co_context!()).get_length());
}

fn main() {}
