use coro_runtime::{Generator, coro};

#[coro]
async fn yields() {
    co_yield!(1);
}

#[coro]
fn awaits() -> Generator<'static, u32> {
    async {}.await;
}

fn main() {}
