//! The service as callbacks on this project's loop.
//!
//! An operation and its callback share one allocation, as a boxed closure would, and a request has
//! one more for its state. The first error, or the timeout, cancels what is still pending.

use crate::{Key, REQUESTS, TIMEOUT, answer, parse};
use coro_runtime::net::TcpStream;
use coro_runtime::{JoinHandle, block_on, sleep, spawn};
use futures::FutureExt;
use futures::channel::oneshot;
use std::cell::Cell;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;

/// The index in `Request::pending` of the timeout. The three fetches come before it.
const TIMER: usize = 3;

struct Request {
    id: u32,
    missing: Cell<u8>,
    merged: Cell<u64>,
    pending: [Cell<Option<JoinHandle<()>>>; 4],
    /// The last request to be dropped ends the run.
    _running: Rc<oneshot::Sender<()>>,
}

impl Request {
    /// Starts `operation`, and calls `callback` with its result unless the request ends first.
    fn on<F: Future + 'static>(
        self: &Rc<Self>,
        slot: usize,
        operation: F,
        callback: impl FnOnce(Rc<Self>, F::Output) + 'static,
    ) {
        let this = Rc::clone(self);
        let started = spawn(operation.map(move |result| {
            this.pending[slot].take();
            callback(this, result);
        }));
        self.pending[slot].set(Some(started));
    }

    fn fetched(self: Rc<Self>, config: io::Result<u64>) {
        let Ok(config) = config else { return self.end() };
        self.merged.update(|merged| merged + config);
        self.missing.update(|missing| missing - 1);
        if self.missing.get() == 0 {
            answer(self.id, self.merged.get());
            self.end();
        }
    }

    fn end(&self) {
        self.pending.iter().filter_map(Cell::take).for_each(|operation| operation.cancel());
    }
}

fn serve(fetch: impl Fn(&Rc<Request>, usize, Key)) {
    block_on(async {
        let (running, stopped) = oneshot::channel();
        for (id, _running) in (0..).zip(std::iter::repeat_n(Rc::new(running), REQUESTS as usize)) {
            let request =
                Rc::new(Request { id, missing: 3.into(), merged: 0.into(), pending: <_>::default(), _running });
            request.on(TIMER, sleep(TIMEOUT), |request, ()| request.end());
            Key::of_request(id).into_iter().enumerate().for_each(|(slot, key)| fetch(&request, slot, key));
        }
        stopped.await.unwrap_err();
    });
}

/// Sending and receiving are one operation, since the write never has to wait.
async fn exchange(stream: TcpStream, key: Key) -> io::Result<u64> {
    stream.write_all(&key.0.to_le_bytes()).await?;
    let mut reply = [0; _];
    stream.read_exact(&mut reply).await?;
    Ok(parse(&reply))
}

pub fn over_tcp(server: SocketAddr) {
    serve(|request, slot, key| {
        request.on(slot, TcpStream::connect(server), move |request, stream| match stream {
            Ok(stream) => request.on(slot, exchange(stream, key), Request::fetched),
            Err(error) => request.fetched(Err(error)),
        });
    });
}

pub fn on_timers() {
    serve(|request, slot, key| {
        request.on(slot, sleep(key.delay()), move |request, ()| request.fetched(Ok(key.0.into())));
    });
}
