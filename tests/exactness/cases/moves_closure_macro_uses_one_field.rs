//! A `move` block captures only the field that a macro names, so the other field stays usable.

use coro_probe::*;

struct Request {
    id: u32,
    body: DropTracer,
}

macro_rules! log_request {
    ($request:expr) => {
        note(format!("request {}", $request.id))
    };
}

#[coro]
async fn handle_request(request: Request) -> usize {
    let logging = async move { log_request!(request) };
    logging.await;
    request.body.consume()
}

pub fn run() {
    drive(|| {
        handle_request(Request {
            id: 1,
            body: DropTracer::new("body"),
        })
    });
}
