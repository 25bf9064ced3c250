//! A reference field of a saved struct is coerced from `&String` to `&str`.

use coro_probe::*;

struct Request<'a> {
    path: &'a String,
}

#[coro]
async fn get_length(request: Request<'_>) -> usize {
    pause().await;
    str::len(request.path)
}

pub fn run() {
    let path = String::from("a");
    drive(|| get_length(Request { path: &path }));
}
