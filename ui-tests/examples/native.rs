//! A body that is off the allow-list.

#[coro_runtime::coro]
async fn trace_value(value: u32) -> u32 {
    coro_runtime::yield_now().await;
    dbg!(value)
}

fn main() {
    coro_runtime::block_on(trace_value(1));
}
