use coro_runtime::{AsyncGenerator, Generator, TwoWay, block_on, coro};

#[coro]
fn once(item: &u8) -> AsyncGenerator<'_, &u8> {
    co_yield!(item);
}

#[coro]
fn through_a_delegate<'a>() -> AsyncGenerator<'a, &'a u8> {
    let local = 1;
    co_yield_from!(once(&local));
}

#[coro]
fn as_an_error<'a>() -> Generator<'a, Result<(), &'a u8>> {
    let local = 1;
    Err::<(), _>(&local)?;
}

#[coro]
fn keeps_an_answer<'a>() -> TwoWay<'a, (), &'a u8, u8> {
    let first = co_yield!(());
    co_yield!(()) + first
}

fn as_an_answer() {
    let mut coroutine = keeps_an_answer();
    let _ = coroutine.start();
    {
        let local = 1;
        let _ = coroutine.resume(&local);
    }
}

#[coro]
trait Measure: Sync {
    async fn length(&self, text: &str) -> usize {
        text.len()
    }
}

fn through_dyn(measure: &dyn Measure) {
    block_on({
        let local = String::new();
        measure.length(&local)
    });
}

fn main() {}
