//! A type alias that a macro defines in the body hides the outer one, and is `Copy`.

use coro_probe::*;

type Buffer = Option<Box<u64>>;

macro_rules! use_inline_buffer {
    () => {
        type Buffer = Option<u64>;
    };
}

#[coro]
async fn copy_buffer() {
    use_inline_buffer!();
    let buffer: Buffer = Some(7_u64.into());
    pause().await;
    let (first, second) = (buffer, buffer);
    note(format!("{first:?} {second:?}"));
}

pub fn run() {
    drive(copy_buffer);
}
