//! A `#[coro] async fn` is an axum handler, and an async generator is a streamed body.

use axum::{Router, body::Body, extract::Path, routing::get};
use coro_runtime::{SendAsyncGenerator, coro};
use std::io::Result;
use std::net::SocketAddr;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

/// The moves that take `discs` discs from one peg to another.
#[coro]
fn hanoi(discs: u8, [from, to, via]: [char; 3]) -> SendAsyncGenerator<'static, Result<String>> {
    let Some(smaller) = discs.checked_sub(1) else { return };
    co_yield_from!(hanoi(smaller, [from, via, to]));
    tokio::task::yield_now().await;
    co_yield!(Ok(format!("{from}{to} ")));
    co_yield_from!(hanoi(smaller, [via, to, from]));
}

#[coro]
async fn moves(Path(discs): Path<u8>) -> Body {
    tokio::time::sleep(std::time::Duration::from_millis(1)).await;
    Body::from_stream(hanoi(discs, ['a', 'c', 'b']))
}

#[coro]
async fn fetch(address: SocketAddr, path: &str) -> Result<String> {
    let (mut stream, mut response) = (TcpStream::connect(address).await?, String::new());
    stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await?;
    stream.read_to_string(&mut response).await?;
    Ok(response)
}

#[tokio::main]
async fn main() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, Router::new().route("/hanoi/{discs}", get(moves))).into_future());

    let response = fetch(address, "/hanoi/3").await.unwrap();
    println!("{response}");
    assert!(response.starts_with("HTTP/1.0 200 OK") && response.ends_with("\r\n\r\nac ab cb ac ba bc ac "));
}

#[test]
fn runs() {
    main();
}
