//! A boxed field of a saved struct is coerced to a trait object.

use coro_probe::*;

struct Response {
    body: Box<u8>,
}

#[coro]
async fn get_body(response: Response) -> Box<dyn std::fmt::Debug> {
    pause().await;
    response.body
}

pub fn run() {
    drive(|| get_body(Response { body: Box::new(1) }));
}
