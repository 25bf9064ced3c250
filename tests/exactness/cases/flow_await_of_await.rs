//! An awaited value is awaited again, and `.await` goes through `IntoFuture`.

use coro_probe::*;

struct Request(DropTracer);

impl IntoFuture for Request {
    type Output = DropTracer;
    type IntoFuture = Later<DropTracer>;

    fn into_future(self) -> Later<DropTracer> {
        later(self.0.with("sent"))
    }
}

#[coro]
async fn nested() -> usize {
    let three = later(later(later(3).await)).await.await;
    let reply = later(Request(DropTracer::new("request"))).await.await;
    three + Request(reply).await.consume()
}

pub fn run() {
    drive(nested);
}
