use coro_runtime::{Generator, coro};

#[coro]
fn items_are_not_results() -> Generator<'static, u8> {
    "1".parse::<u8>()?;
}

#[coro]
fn items_of_another_type() -> Generator<'static, u8> {
    co_yield_from!(["one"]);
}

#[coro(?Send)]
async fn not_a_trait() {}

struct Inherent;

#[coro(?Send)]
impl Inherent {}

#[coro(unknown)]
trait Unknown {}

fn main() {}
