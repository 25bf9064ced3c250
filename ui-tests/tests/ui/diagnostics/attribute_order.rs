use coro_runtime::{Task, coro};

#[tracing::instrument]
#[coro]
fn get_value(value: u32) -> Task<'static, u32> {
    coro_runtime::yield_now().await;
    value
}

#[tokio::main]
#[coro]
async fn parse_number() -> Result<u8, std::num::ParseIntError> {
    coro_runtime::yield_now().await;
    "1".parse()
}

#[tokio::main]
#[coro]
async fn main() {
    get_value(parse_number().unwrap().into()).await;
}
