//! A field that is moved, and a call that may move its receiver.

#[coro_runtime::coro]
async fn first(pair: (String, String), rest: Option<String>) -> String {
    coro_runtime::yield_now().await;
    pair.0 + &rest.unwrap_or_default()
}

fn main() {
    drop(first(Default::default(), None));
}
