use coro_runtime::{AsyncGenerator, SendAsyncGenerator, SendTwoWay, coro, yield_now};
use std::rc::Rc;

#[coro]
trait Job {
    async fn run(&self);
}

#[coro]
impl Job for () {
    async fn run(&self) {
        let held = Rc::new(1);
        yield_now().await;
        drop(held);
    }
}

#[coro]
fn delegates(local: AsyncGenerator<'static, u8>) -> SendAsyncGenerator<'static, u8> {
    co_yield_from!(local);
}

#[coro]
fn is_answered() -> SendTwoWay<'static, (), Rc<u8>> {
    co_yield!(());
}

fn main() {}
