//! The service as plain `async fn`s on tokio.

use crate::{Key, REQUESTS, TIMEOUT, answer, parse};
use std::io;
use std::net::SocketAddr;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::runtime::Builder;
use tokio::time::{sleep, timeout};

async fn download(server: SocketAddr, key: Key) -> io::Result<u64> {
    let mut stream = TcpStream::connect(server).await?;
    stream.write_all(&key.0.to_le_bytes()).await?;
    let mut reply = [0; _];
    stream.read_exact(&mut reply).await?;
    Ok(parse(&reply))
}

async fn wait_for(key: Key) -> io::Result<u64> {
    sleep(key.delay()).await;
    Ok(key.0.into())
}

async fn handle<F: Future<Output = io::Result<u64>>>(request: u32, fetch: impl Fn(Key) -> F + Copy) {
    let [a, b, c] = Key::of_request(request);
    let all = async move { tokio::try_join!(fetch(a), fetch(b), fetch(c)) };
    let (a, b, c) = timeout(TIMEOUT, all).await.unwrap().unwrap();
    answer(request, a + b + c);
}

fn serve<F: Future<Output = io::Result<u64>> + Send + 'static>(
    runtime: &mut Builder,
    fetch: impl Fn(Key) -> F + Copy + Send + 'static,
) {
    runtime.enable_time().build().unwrap().block_on(async {
        for request in (0..REQUESTS).map(|request| tokio::spawn(handle(request, fetch))).collect::<Vec<_>>() {
            request.await.unwrap();
        }
    });
}

pub fn over_tcp(server: SocketAddr) {
    serve(Builder::new_current_thread().enable_io(), move |key| download(server, key));
}

pub fn on_timers() {
    serve(&mut Builder::new_current_thread(), wait_for);
}
