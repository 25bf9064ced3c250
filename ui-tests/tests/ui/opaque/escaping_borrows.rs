//! No borrow leaves an opaque coroutine, and the coroutine does not outlive one.

use coro_runtime::{coro, generator, yield_now};

#[coro(lowering = "explicit")]
fn yield_local<'a>() -> impl Iterator<Item = &'a String> {
    let text = String::new();
    co_yield!(&text);
}

#[coro]
fn yield_opaque() -> impl Iterator<Item = impl Sized> {
    let text = String::new();
    co_yield!(&text);
}

#[coro(lowering = "explicit")]
fn return_local<'a>() -> impl Future<Output = &'a String> {
    let text = String::new();
    yield_now().await;
    &text
}

#[coro(lowering = "explicit")]
fn hide_parameter(text: &str) -> impl Iterator<Item = usize> + 'static {
    co_yield!(text.len());
}

#[coro(lowering = "explicit")]
fn extend_parameter(text: &str) -> impl Iterator<Item = &'static str> {
    co_yield!(text);
}

#[coro(lowering = "explicit")]
fn read_parameter(text: &str) -> impl Iterator<Item = usize> {
    co_yield!(text.len());
}

fn drop_after_argument() {
    let mut items;
    let text = String::new();
    items = read_parameter(&text);
    items.next();
}

fn yield_capture() {
    let text = String::new();
    generator! { yield &text; }.count();
}

fn main() {}
