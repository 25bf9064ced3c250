//! 1,000 requests arrive at once. Each fetches three configs under a timeout, and merges them.
//!
//! In `service` a fetch is a TCP connection to a server on loopback, which answers after a scripted
//! delay. In `service_timers` it is a sleep for that delay, which leaves the kernel out.

mod callbacks;
mod coroutines;
mod heap;
mod server;
mod with_tokio;

use std::net::SocketAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use workloads::system::cpu_ns;
use workloads::{Suite, sum_below};

const REQUESTS: u32 = 1000;
const TIMEOUT: Duration = Duration::from_secs(1);
const METRICS: [&str; 4] = ["heap", "cpu", "p50", "p99"];

/// Names a config. Its value is its number.
#[derive(Clone, Copy)]
struct Key(u32);

type Reply = [u8; 64];

impl Key {
    fn of_request(request: u32) -> [Self; 3] {
        [0, 1, 2].map(|i| Self(3 * request + i))
    }

    /// From 50 to 500 ms.
    fn delay(self) -> Duration {
        Duration::from_micros(50_000 + u64::from(self.0.wrapping_mul(0x9E37_79B1)) % 450_000)
    }
}

fn parse(reply: &Reply) -> u64 {
    u32::from_le_bytes(*reply.first_chunk().unwrap()).into()
}

/// Each request, its merged configs, and when it had them.
static ANSWERS: Mutex<Vec<(u32, u64, Instant)>> = Mutex::new(Vec::new());

fn answer(request: u32, merged: u64) {
    ANSWERS.lock().unwrap().push((request, merged, Instant::now()));
}

/// Gives the `METRICS` of `serve`, which builds its runtime and answers every request.
fn round(heap_before: usize, serve: impl Fn()) -> [f64; 4] {
    heap::reset_peak();
    let (arrival, cpu_before) = (Instant::now(), cpu_ns());
    serve();
    let (cpu, peak) = (cpu_ns() - cpu_before, heap::peak() - heap_before);

    let mut answers = ANSWERS.lock().unwrap();
    let total: u64 = answers.iter().map(|(_, merged, _)| merged).sum();
    assert_eq!((answers.len(), total), (REQUESTS as usize, sum_below(3 * u64::from(REQUESTS))), "wrong result");
    let overhead = |(request, _, at): (u32, u64, Instant)| {
        at - arrival - Key::of_request(request).map(Key::delay).into_iter().max().unwrap()
    };
    let mut overheads: Vec<_> = answers.drain(..).map(overhead).collect();
    overheads.sort();
    let percentile = |percent: usize| overheads[overheads.len() * percent / 100].as_secs_f64() * 1e3;
    [peak as f64 / 1024.0, cpu / 1e6, percentile(50), percentile(99)]
}

fn cases(suite: &Suite, peer: &str, over_tcp: fn(SocketAddr), on_timers: fn()) {
    let (mut server, mut heap_before) = (None, None);
    suite.metrics("service", peer, METRICS, || {
        let address = server.get_or_insert_with(server::Server::start).address;
        round(*heap_before.get_or_insert_with(heap::live), || over_tcp(address))
    });
    suite.metrics("service_timers", peer, METRICS, || round(*heap_before.get_or_insert_with(heap::live), on_timers));
}

fn main() {
    if std::env::args().nth(1).as_deref() == Some(server::FLAG) {
        return server::run();
    }
    ANSWERS.lock().unwrap().reserve(REQUESTS as usize);
    let suite = &Suite::from_args();
    cases(suite, "coro", coroutines::pooled::over_tcp, coroutines::pooled::on_timers);
    cases(suite, "coro-no-pool", coroutines::unpooled::over_tcp, coroutines::unpooled::on_timers);
    cases(suite, "callbacks", callbacks::over_tcp, callbacks::on_timers);
    cases(suite, "tokio", with_tokio::over_tcp, with_tokio::on_timers);
}
