use coro_runtime::{AsyncGenerator, Generator, coro};

#[coro]
#[tracing::instrument]
fn generate_values(count: u32) -> Generator<'static, u32> {
    co_yield_from!(0..count);
}

#[tracing::instrument]
#[coro]
fn stream_values() -> AsyncGenerator<'static, u32> {
    coro_runtime::yield_now().await;
    co_yield!(1);
}

#[coro]
#[tracing::instrument]
fn generate_nothing() -> Generator<'static, u32> {}

fn main() {
    drop((generate_values(1), stream_values(), generate_nothing()));
}
