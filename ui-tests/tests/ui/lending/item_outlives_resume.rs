//! The consumer would keep an item after the body has changed or dropped it.

use coro_runtime::LendingGenerator;

fn keep_across_next(mut texts: LendingGenerator<'static, str>) -> bool {
    texts.next() == texts.next()
}

fn keep_after_drop(mut texts: LendingGenerator<'static, str>) -> bool {
    let text = texts.next();
    drop(texts);
    text.is_some()
}

fn main() {}
