//! An `async fn` may elide a lifetime inside an `impl Trait` parameter, where a plain `fn` may not.
//! Needs `async fn`.

use coro_probe::*;

#[coro]
async fn count_bytes(headers: impl IntoIterator<Item = (&str, Option<&str>)>) -> usize {
    let mut byte_count = 0;
    for (name, value) in headers {
        byte_count += later(name.len() + value.map_or(0, str::len)).await;
    }
    byte_count
}

pub fn run() {
    drive(|| count_bytes([("host", Some("a")), ("accept", None)]));
}
