//! The borrow of the context would outlive its resume.

use coro_runtime::{Script, coro};

#[coro(lowering = "explicit")]
fn yield_context_explicit<'a>() -> Script<'a, &'a mut String, String> {
    co_yield!(co_context!());
}

#[coro(lowering = "native")]
fn yield_context_native<'a>() -> Script<'a, &'a mut String, String> {
    co_yield!(co_context!());
}

#[coro(lowering = "explicit")]
fn return_context_explicit<'a>() -> Script<'a, (), String, &'a mut String> {
    co_context!()
}

#[coro(lowering = "native")]
fn return_context_native<'a>() -> Script<'a, (), String, &'a mut String> {
    co_context!()
}

#[coro(lowering = "explicit")]
fn store_context_explicit<'a>(output: &'a mut Option<&'a mut String>) -> Script<'a, (), String> {
    *output = Some(co_context!());
}

#[coro(lowering = "native")]
fn store_context_native<'a>(output: &'a mut Option<&'a mut String>) -> Script<'a, (), String> {
    *output = Some(co_context!());
}

#[coro(lowering = "explicit")]
fn panic_with_context_explicit() -> Script<'static, (), String> {
    std::panic::panic_any(co_context!());
}

#[coro(lowering = "native")]
fn panic_with_context_native() -> Script<'static, (), String> {
    std::panic::panic_any(co_context!());
}

fn main() {}
