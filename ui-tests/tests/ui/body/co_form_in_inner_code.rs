use coro_runtime::{Generator, coro};

#[coro]
fn in_closure() -> Generator<'static, u32> {
    (0..3).for_each(|n| co_yield!(n));
}

#[coro]
fn in_function() -> Generator<'static, u32> {
    fn inner() {
        co_yield!(1);
    }
}

#[coro]
async fn in_block() {
    async { co_await!(async {}) }.await
}

fn main() {}
