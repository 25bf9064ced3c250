//! With a shorter lifetime in these types, the caller could store a borrow that the body takes for `'static`.

use coro_runtime::{LendingGenerator, Script};
use std::cell::Cell;

fn shorten_context<'a>(script: Script<'static, (), &'static str>) -> Script<'static, (), &'a str> {
    script
}

fn lengthen_context<'a>(script: Script<'static, (), &'a str>) -> Script<'static, (), &'static str> {
    script
}

fn shorten_item<'a>(cells: LendingGenerator<'a, Cell<&'static str>>) -> LendingGenerator<'a, Cell<&'a str>> {
    cells
}

fn main() {}
