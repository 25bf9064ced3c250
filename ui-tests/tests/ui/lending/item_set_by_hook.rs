//! With a `yield_value` hook, the holder of a `Handle` could store a borrow that then ends.

use coro_runtime::{Coroutine, LendingGenerator, YieldValue};

fn store_item(promise: &<LendingGenerator<'static, str> as Coroutine<'static>>::Promise) {
    YieldValue::yield_value(promise, String::new().as_str());
}

fn main() {}
