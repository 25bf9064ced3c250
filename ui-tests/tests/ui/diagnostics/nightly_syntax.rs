use coro_runtime::{AsyncGenerator, Generator, coro};

#[coro]
fn generate_values() -> Generator<'static, u32> {
    yield 1;
}

#[coro]
async fn sum_values(values: AsyncGenerator<'static, u32>) -> u32 {
    let mut sum = 0;
    for await value in values {
        sum += value;
    }
    sum
}

fn main() {
    drop((generate_values(), sum_values));
}
