//! Sends each client's bytes back to it. The argument is the address to listen on, by default a
//! free port on loopback.

use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::{block_on, coro, sleep, spawn};
use std::io::Result;
use std::time::Duration;

#[coro]
async fn echo(stream: TcpStream) -> Result<()> {
    let mut buffer = [0; 1024];
    loop {
        match stream.read(&mut buffer).await? {
            0 => return Ok(()),
            count => stream.write_all(&buffer[..count]).await?,
        }
    }
}

#[coro]
pub(crate) async fn serve(listener: TcpListener) -> Result<()> {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(spawn(echo(stream))),
            // The process may be out of descriptors until some client leaves.
            Err(error) => {
                eprintln!("cannot accept: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

fn main() -> Result<()> {
    let listener = block_on(TcpListener::bind(std::env::args().nth(1).unwrap_or("127.0.0.1:0".into())))?;
    println!("listening on {}", listener.local_addr()?);
    block_on(serve(listener))
}
