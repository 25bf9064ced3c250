#[coro_runtime::coro]
fn job() -> u32 {
    1
}

#[coro_runtime::coro]
fn nothing() {}

fn main() {}
