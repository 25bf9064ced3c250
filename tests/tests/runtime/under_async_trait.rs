//! `#[coro]` on a method that `#[async_trait]` rewrites first.

use coro_runtime::{block_on, coro, yield_now};

#[async_trait::async_trait]
trait Store {
    async fn append(&mut self, text: &str, times: usize) -> usize;
    async fn reset(&mut self);
}

#[async_trait::async_trait]
impl Store for String {
    #[coro(lowering = "explicit")]
    async fn append(&mut self, text: &str, times: usize) -> usize {
        for _ in 0..times {
            yield_now().await;
            self.push_str(text);
        }
        self.len()
    }

    #[coro(lowering = "explicit")]
    async fn reset(&mut self) {
        yield_now().await;
        self.clear();
    }
}

#[test]
fn the_method_keeps_its_boxed_signature() {
    let store: &mut (dyn Store + Send) = &mut String::from("a");
    assert_eq!(block_on(store.append("bc", 2)), 5);
    block_on(store.reset());
    assert_eq!(block_on(store.append("bc", 1)), 2);
}
