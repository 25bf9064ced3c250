//! Dropping the handle would run the locals' destructors after what they borrow is gone.

use coro_runtime::Handle;

fn drop_late(start: fn(&str) -> Handle<'_>) {
    let _handle;
    let word = String::from("word");
    _handle = start(&word);
}

fn main() {}
