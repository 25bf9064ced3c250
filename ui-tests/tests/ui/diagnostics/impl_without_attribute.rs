use coro_runtime::coro;

#[coro]
trait Store {
    async fn get_value(&self, key: &str) -> u32;
}

impl Store for () {
    async fn get_value(&self, _key: &str) -> u32 {
        1
    }
}

fn main() {}
