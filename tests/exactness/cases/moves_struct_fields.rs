//! One field is moved out of a local; the others stay usable and drop at the end of the scope.

use coro_probe::*;

struct Response {
    head: DropTracer,
    body: DropTracer,
    _trailer: DropTracer,
}

#[coro]
async fn take_body() -> DropTracer {
    let response = Response {
        head: DropTracer::new("head"),
        body: DropTracer::new("body"),
        _trailer: DropTracer::new("trailer"),
    };
    pause().await;
    let body = response.body;
    pause().await;
    response.head.show();
    body
}

pub fn run() {
    drive(take_body);
}
