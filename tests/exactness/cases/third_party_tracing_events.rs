//! `tracing` events and spans name borrowed locals and fields of `self`, with sigils.

use coro_probe::*;
use tracing::{Instrument, debug, info, info_span};

struct Peer {
    name: DropTracer,
    sent: usize,
}

impl Peer {
    #[coro]
    async fn send(&mut self, message: DropTracer) -> usize {
        let text = message.name();
        let sent = &mut self.sent;
        info!(%message, peer = ?self.name, len = text.len(), "sending {text}");
        *sent += later(text.len()).await;
        debug!(self.sent, ?text);
        let span = info_span!("flush", %self.name);
        later(()).instrument(span).await;
        let _entered = info_span!("held", text).entered();
        pause().await;
        self.sent
    }
}

pub fn run() {
    print_tracing();
    drive(|| async { Peer { name: DropTracer::new("peer"), sent: 1 }.send(DropTracer::new("hello")).await });
}
