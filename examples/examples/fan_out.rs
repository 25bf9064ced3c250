//! Fetches three configs at once over TCP, and merges them within one second.
//!
//! It starts its own servers on loopback, and shows a success, a timeout and a failure, each with
//! its lifecycle log. On a timeout or an error the other fetches are cancelled, which closes their sockets.

use coro_runtime::lifecycle::{self, Phase};
use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::{block_on, coro, spawn, timeout, try_when_all};
use std::collections::BTreeMap;
use std::io::{Error, ErrorKind, Result};
use std::net::SocketAddr;
use std::time::Duration;

type Config = BTreeMap<String, String>;

/// Reads one line of `key=value` pairs.
#[coro]
async fn fetch(server: SocketAddr) -> Result<Config> {
    let stream = TcpStream::connect(server).await?;
    let mut line = Vec::new();
    stream.read_until(b'\n', &mut line, 4096).await?;
    parse(&String::from_utf8_lossy(&line))
}

/// Later servers override earlier ones.
#[coro]
async fn load(servers: Vec<SocketAddr>) -> Result<Config> {
    let fetches = try_when_all(servers.into_iter().map(fetch));
    let configs = timeout(Duration::from_secs(1), fetches).await??;
    Ok(configs.into_iter().flatten().collect())
}

fn parse(line: &str) -> Result<Config> {
    let invalid = || Error::new(ErrorKind::InvalidData, format!("not a config: {line:?}"));
    let pairs = line.strip_suffix('\n').ok_or_else(invalid)?.split(' ');
    pairs.map(|pair| pair.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or_else(invalid)).collect()
}

/// A server's delay in milliseconds, and its reply.
type Script = (u64, &'static str);

/// Serves one client. It is a plain `async fn`, which keeps it out of the log.
async fn serve(listener: TcpListener, (delay, reply): Script) -> Result<&'static str> {
    let (stream, _) = listener.accept().await?;
    if timeout(Duration::from_millis(delay), stream.read(&mut [0])).await.is_ok() {
        return Ok("closed by the client");
    }
    stream.write_all(reply.as_bytes()).await?;
    Ok("replied")
}

/// Prints the log of one `load`, and gives a summary.
pub(crate) async fn scenario(scripts: [Script; 3]) -> Result<String> {
    let (mut addresses, mut servers) = (Vec::new(), Vec::new());
    for script in scripts {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        addresses.push(listener.local_addr()?);
        servers.push(spawn(serve(listener, script)));
    }
    // The log is shorter without the `resumed` before each `suspended` and `finished`.
    lifecycle::subscribe(|event| {
        if event.phase != Phase::Resumed {
            println!("{event}");
        }
    });
    let mut loading = spawn(load(addresses));
    let outcome = match timeout(Duration::from_millis(800), &mut loading).await {
        Ok(outcome) => outcome,
        Err(_) => {
            loading.backtrace().await.inspect(|backtrace| print!("still waiting after 800 ms, in {backtrace}"));
            loading.await
        }
    };
    let outcome = outcome.map_or_else(|error| format!("failed: {error}"), |config| format!("merged: {config:?}"));
    let servers = try_when_all(servers).await?.join(", ");
    Ok(format!("{outcome}\nservers: {servers}\nlive frames: {:?}", lifecycle::live_frames()))
}

const BASE: Script = (50, "port=80 log=info\n");
const REGION: Script = (200, "region=eu\n");
const STALLED: Script = (60_000, "log=debug\n");

pub(crate) const SCENARIOS: [(&str, [Script; 3]); 3] = [
    ("success", [BASE, REGION, (500, "log=debug\n")]),
    ("timeout", [BASE, REGION, STALLED]),
    ("failure", [BASE, (200, "out of order\n"), STALLED]),
];

fn main() -> Result<()> {
    for (name, scripts) in SCENARIOS {
        println!("== {name} ==");
        println!("{}\n", block_on(scenario(scripts))?);
    }
    Ok(())
}
