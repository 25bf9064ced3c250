//! Calling the result twice would free the string twice.

#[coro_runtime::coro]
async fn twice(text: String) -> impl Fn() {
    coro_runtime::yield_now().await;
    || drop(text)
}

fn main() {}
