//! Coroutines on smol, with its sockets and timers.

use coro_runtime::coro;
use smol::net::{TcpListener, TcpStream};
use smol::prelude::*;
use std::io::Result;
use std::time::Duration;

/// Sends `from`, and each number below it, a millisecond apart.
#[coro]
async fn count_down(stream: &mut TcpStream, from: u8) -> Result<()> {
    stream.write_all(&[from]).await?;
    smol::Timer::after(Duration::from_millis(1)).await;
    if from == 0 { Ok(()) } else { count_down(stream, from - 1).await }
}

#[coro]
async fn serve(listener: TcpListener) -> Result<()> {
    let (mut stream, _) = listener.accept().await?;
    count_down(&mut stream, 3).await
}

#[coro]
async fn run() -> Result<Vec<u8>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let mut stream = TcpStream::connect(listener.local_addr()?).await?;
    let (server, mut received) = (smol::spawn(serve(listener)), Vec::new());
    stream.read_to_end(&mut received).await?;
    server.await?;
    Ok(received)
}

fn main() {
    let received = smol::block_on(run()).unwrap();
    println!("{received:?}");
    assert_eq!(received, [3, 2, 1, 0]);
}

#[test]
fn runs() {
    main();
}
