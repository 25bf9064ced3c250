//! A closure or a future that evaluates `co_context!` could run after the resume.

use coro_runtime::{Script, coro};

macro_rules! make_closure {
    ($body:expr) => {
        Box::new(move || $body)
    };
}

macro_rules! make_future {
    () => {
        Box::new(async move { co_context!().clear() })
    };
}

#[coro]
fn return_closure() -> Script<'static, (), String, Box<dyn FnMut()>> {
    Box::new(move || co_context!().clear())
}

#[coro]
fn return_closure_from_macro() -> Script<'static, (), String, Box<dyn FnMut()>> {
    make_closure!(co_context!().clear())
}

#[coro]
fn return_future_from_macro() -> Script<'static, (), String, Box<dyn Future<Output = ()>>> {
    make_future!()
}

fn main() {}
