//! A macro hides the borrow of the context, or the suspension.

use coro_runtime::{Script, coro};

macro_rules! get_context {
    () => {
        co_context!()
    };
}

macro_rules! yield_unit {
    () => {
        co_yield!()
    };
}

#[coro]
fn hide_borrow() -> Script<'static, (), String> {
    let text = get_context!();
    co_yield!();
    text.clear();
}

#[coro]
fn hide_yield() -> Script<'static, (), String> {
    let text = co_context!();
    yield_unit!();
    text.clear();
}

#[coro]
fn yield_in_format_arguments() -> Script<'static, (), String> {
    println!("{} {:?}", co_context!(), co_yield!());
}

/// The item hides the generated local of its name.
#[coro]
fn shadow_token() -> Script<'static, (), String> {
    let text = co_context!();
    {
        fn __script_context() {}
        co_yield!();
    }
    text.clear();
}

fn main() {}
