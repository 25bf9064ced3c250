//! Each is reported once.

use coro_runtime::{Generator, coro, yield_now};

fn take(_: bool) {}

#[coro]
async fn job(n: u32, text: String) -> bool {
    yield_now().await;
    let flag: bool = n;
    yield_now().await;
    take(n);
    if n {
        yield_now().await;
    }
    text.missing(flag);
    n
}

#[coro]
fn items() -> Generator<'static, u8> {
    co_yield!("text");
}

fn main() {}
