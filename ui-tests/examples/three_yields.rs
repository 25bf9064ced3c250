//! Straight-line code.

#[coro_runtime::coro]
fn powers(n: u64) -> coro_runtime::Generator<'static, u64> {
    co_yield!(n);
    let square = n * n;
    co_yield!(square);
    co_yield!(square * n);
}

fn main() {
    _ = powers(2);
}
