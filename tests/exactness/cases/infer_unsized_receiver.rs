//! A method's receiver is a trait object behind two pointers, and is not used again.

use coro_probe::*;

trait Sink {
    fn close_sink(&mut self) -> Later<usize>;
}

impl Sink for DropTracer {
    fn close_sink(&mut self) -> Later<usize> {
        later(self.get_name_length())
    }
}

struct Forwarder(Box<dyn Sink>);

#[coro]
async fn close_forwarder(forwarder: &mut Forwarder) -> usize {
    let sink = std::convert::identity(&mut forwarder.0);
    pause().await;
    (**sink).close_sink().await
}

#[coro]
async fn close_owned(sink: Box<dyn Sink>) -> usize {
    close_forwarder(&mut Forwarder(sink)).await
}

pub fn run() {
    drive(|| close_owned(Box::new(DropTracer::new("sink"))));
}
