//! A closure with untyped parameters is returned as `impl Fn`.

use coro_probe::*;

#[coro]
async fn make_filter() -> impl Fn(&str) -> bool {
    let prefix = later(String::from("a")).await;
    move |text| text.starts_with(&prefix)
}
pub fn run() {
    drive(|| async { make_filter().await("ab") });
}
