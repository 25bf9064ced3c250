//! The caller may free the context between two resumes.

use coro_runtime::{Script, coro};

#[coro(lowering = "explicit")]
fn keep_reference_explicit() -> Script<'static, (), String> {
    let text = co_context!();
    co_yield!();
    text.clear();
}

#[coro(lowering = "native")]
fn keep_reference_native() -> Script<'static, (), String> {
    let text = co_context!();
    co_yield!();
    text.clear();
}

#[coro(lowering = "explicit")]
fn keep_shared_part_explicit() -> Script<'static, (), String, usize> {
    let part = co_context!().as_str();
    co_yield!();
    part.len()
}

#[coro(lowering = "native")]
fn keep_shared_part_native() -> Script<'static, (), String, usize> {
    let part = co_context!().as_str();
    co_yield!();
    part.len()
}

#[coro(lowering = "explicit")]
fn keep_iterator_explicit() -> Script<'static, char, String> {
    for character in co_context!().chars() {
        co_yield!(character);
    }
}

#[coro(lowering = "native")]
fn keep_iterator_native() -> Script<'static, char, String> {
    for character in co_context!().chars() {
        co_yield!(character);
    }
}

#[coro(lowering = "explicit")]
fn borrow_in_operand_explicit() -> Script<'static, (), String> {
    let text;
    co_yield!(text = co_context!());
    text.clear();
}

#[coro(lowering = "native")]
fn borrow_in_operand_native() -> Script<'static, (), String> {
    let text;
    co_yield!(text = co_context!());
    text.clear();
}

#[coro(lowering = "explicit")]
fn borrow_twice_explicit() -> Script<'static, (), String> {
    std::mem::swap(co_context!(), co_context!());
}

#[coro(lowering = "native")]
fn borrow_twice_native() -> Script<'static, (), String> {
    std::mem::swap(co_context!(), co_context!());
}

fn main() {}
