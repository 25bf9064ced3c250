//! A delegate would use the context of an earlier resume, or the parent would after it.

use coro_runtime::{Script, coro};

#[coro]
fn clear_later(text: &mut String) -> Script<'_, char, String, char> {
    co_yield!('a');
    text.clear();
    'b'
}

#[coro(lowering = "explicit")]
fn pass_to_delegate_explicit() -> Script<'static, char, String, char> {
    co_yield_from!(clear_later(co_context!()))
}

#[coro(lowering = "native")]
fn pass_to_delegate_native() -> Script<'static, char, String, char> {
    co_yield_from!(clear_later(co_context!()))
}

#[coro(lowering = "explicit")]
fn pass_to_iterator_explicit() -> Script<'static, char, String> {
    co_yield_from!(co_context!().chars());
}

#[coro(lowering = "native")]
fn pass_to_iterator_native() -> Script<'static, char, String> {
    co_yield_from!(co_context!().chars());
}

#[coro(lowering = "explicit")]
fn keep_receiver_explicit(mut other: String) -> Script<'static, char, String> {
    co_context!().push(co_yield_from!(clear_later(&mut other)));
}

#[coro(lowering = "native")]
fn keep_receiver_native(mut other: String) -> Script<'static, char, String> {
    co_context!().push(co_yield_from!(clear_later(&mut other)));
}

fn main() {}
