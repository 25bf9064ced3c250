//! An `Rc` that only a macro can name would move to another thread with the frame.

use coro_runtime::{SendGenerator, coro};

macro_rules! hold {
    () => {
        let _held = std::rc::Rc::new(());
    };
}

#[coro]
fn numbers() -> SendGenerator<'static, u32> {
    hold!();
    co_yield!(1);
}

fn main() {}
