//! Coroutines on tokio's multi-thread runtime, with its sockets, timers and `select!`.

use coro_runtime::{SendAsyncGenerator, coro};
use std::io::Result;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

#[coro]
fn lines<'a>(source: impl AsyncRead + Send + Unpin + 'a) -> SendAsyncGenerator<'a, Result<String>> {
    let mut lines = BufReader::new(source).lines();
    while let Some(line) = lines.next_line().await? {
        co_yield!(Ok(line));
    }
}

/// Shouts each line back, until the client leaves or the server closes.
#[coro]
async fn shout(mut stream: TcpStream, mut closing: watch::Receiver<()>) -> Result<()> {
    let (reader, mut writer) = stream.split();
    let mut lines = lines(reader);
    loop {
        tokio::select! {
            line = lines.next() => {
                let Some(line) = line else { return Ok(()) };
                tokio::time::sleep(Duration::from_millis(1)).await;
                writer.write_all(line?.to_uppercase().as_bytes()).await?;
            }
            _ = closing.changed() => return writer.write_all(b"closing").await,
        }
    }
}

#[coro]
async fn serve(listener: TcpListener, closing: watch::Receiver<()>) -> Result<()> {
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(shout(stream, closing.clone()));
    }
}

#[coro]
async fn ask(address: SocketAddr, number: u32) -> Result<String> {
    let (mut stream, mut reply) = (TcpStream::connect(address).await?, String::new());
    stream.write_all(format!("client \n{number}\n").as_bytes()).await?;
    stream.shutdown().await?;
    stream.read_to_string(&mut reply).await?;
    Ok(reply)
}

#[coro]
async fn run() -> Result<()> {
    let (listener, (close, closing)) = (TcpListener::bind("127.0.0.1:0").await?, watch::channel(()));
    let address = listener.local_addr()?;
    tokio::spawn(serve(listener, closing));

    let (mut idle, mut farewell) = (TcpStream::connect(address).await?, String::new());
    let clients: Vec<_> = (0..20).map(|number| tokio::spawn(ask(address, number))).collect();
    for (number, client) in clients.into_iter().enumerate() {
        assert_eq!(client.await??, format!("CLIENT {number}"));
    }
    drop(close);
    idle.read_to_string(&mut farewell).await?;
    println!("20 clients were answered, and the idle one got {farewell:?}");
    assert_eq!(farewell, "closing");
    Ok(())
}

#[tokio::main(worker_threads = 4)]
async fn main() {
    run().await.unwrap();
}

#[test]
fn runs() {
    main();
}
