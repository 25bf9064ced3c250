#[coro]
fn generate_powers() -> coro_runtime::Generator<'static, u32> {
    let mut value = 1;
    while value < 100 {
        co_yield!(value);
        value *= 2;
    }
    co_yield!(0);
}

fn main() {
    assert!(generate_powers().take(3).eq([1, 2, 4]));
}
