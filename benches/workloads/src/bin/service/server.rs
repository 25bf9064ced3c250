//! The config server: this program again, in a process of its own on another CPU.

use crate::{Key, REQUESTS, Reply};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io::{BufRead, BufReader, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::Child;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

pub const FLAG: &str = "--server";

pub struct Server {
    process: Child,
    pub address: SocketAddr,
}

impl Server {
    pub fn start() -> Self {
        // Each side has 3,000 sockets open.
        let most = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).unwrap();
        let mut process = workloads::system::start_elsewhere(&[FLAG]);
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: address.parse().unwrap() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // This closes its input first.
        self.process.wait().unwrap();
    }
}

/// Prints its address, and serves until its input is closed.
pub fn run() {
    std::thread::spawn(|| {
        let _ = std::io::stdin().read(&mut [0]);
        std::process::exit(0)
    });
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let listener = socket.listen(3 * REQUESTS).unwrap();
        println!("{}", listener.local_addr().unwrap());
        loop {
            tokio::spawn(reply(listener.accept().await.unwrap().0));
        }
    })
}

async fn reply(mut stream: TcpStream) -> std::io::Result<()> {
    let mut reply: Reply = [0; _];
    let key = reply.first_chunk_mut().unwrap();
    stream.read_exact(key).await?;
    tokio::time::sleep(Key(u32::from_le_bytes(*key)).delay()).await;
    stream.write_all(&reply).await
}
