//! echo: the server's CPU time (user and kernel) per message, over loopback TCP.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::{Duration, Instant};
use workloads::system::{cpu_ns, start_elsewhere};
use workloads::{Suite, rounds};

const CLIENT_FLAG: &str = "--echo-client";
const CONNECTIONS: usize = 64;
const MESSAGE: usize = 64;
/// Larger than a message, so that a short read tells a server the socket is drained.
const BUFFER: usize = 1024;
const ROUND: Duration = Duration::from_millis(400);

/// Keeps one message in flight on every connection for a round, then prints how many came back.
fn client(port: u16) {
    let connect = |_| {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(2))).unwrap();
        stream
    };
    let streams: Vec<_> = (0..CONNECTIONS).map(connect).collect();
    let message = |pass: usize| [pass as u8; MESSAGE];
    streams.iter().for_each(|mut stream| stream.write_all(&message(0)).unwrap());
    let (start, mut reply) = (Instant::now(), [0; MESSAGE]);
    for pass in 1.. {
        let last = start.elapsed() >= ROUND;
        for mut stream in &streams {
            stream.read_exact(&mut reply).unwrap();
            assert_eq!(reply, message(pass - 1));
            if !last {
                stream.write_all(&message(pass)).unwrap();
            }
        }
        if last {
            return print!("{}", pass * CONNECTIONS);
        }
    }
}

/// `serve` echoes on the accepted connections until the client has closed them all.
fn measure(serve: fn(Vec<TcpStream>)) -> Vec<f64> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    let accept = |_| {
        let (stream, _) = listener.accept().unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_nonblocking(true).unwrap();
        stream
    };
    rounds(|| {
        let client = start_elsewhere(&[CLIENT_FLAG, &port]);
        let streams = (0..CONNECTIONS).map(accept).collect();
        let before = cpu_ns();
        serve(streams);
        let spent = cpu_ns() - before;
        let messages = String::from_utf8(client.wait_with_output().unwrap().stdout).unwrap();
        spent / messages.parse::<f64>().expect("the client failed")
    })
}

fn serve_coro(streams: Vec<TcpStream>) {
    use coro_runtime::{block_on, coro, net, spawn, when_all};
    #[coro]
    async fn echo(stream: TcpStream) {
        let (stream, mut buffer) = (net::TcpStream::from_std(stream).unwrap(), [0; BUFFER]);
        while let n @ 1.. = stream.read(&mut buffer).await.unwrap() {
            stream.write_all(&buffer[..n]).await.unwrap();
        }
    }
    block_on(async { when_all(streams.into_iter().map(|stream| spawn(echo(stream)))).await });
}

fn serve_tokio(streams: Vec<TcpStream>) {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    let echo = |stream| async move {
        let (mut stream, mut buffer) = (tokio::net::TcpStream::from_std(stream).unwrap(), [0; BUFFER]);
        while let n @ 1.. = stream.read(&mut buffer).await.unwrap() {
            stream.write_all(&buffer[..n]).await.unwrap();
        }
    };
    let rt = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    let tasks = streams.into_iter().map(|stream| rt.spawn(echo(stream)));
    rt.block_on(futures::future::try_join_all(tasks)).unwrap();
}

fn serve_smol(streams: Vec<TcpStream>) {
    use smol::io::{AsyncReadExt, AsyncWriteExt};
    let echo = |stream| async move {
        let (mut stream, mut buffer) = (smol::Async::<TcpStream>::new(stream).unwrap(), [0; BUFFER]);
        while let n @ 1.. = stream.read(&mut buffer).await.unwrap() {
            stream.write_all(&buffer[..n]).await.unwrap();
        }
    };
    let ex = smol::LocalExecutor::new();
    let tasks = streams.into_iter().map(|stream| ex.spawn(echo(stream)));
    smol::block_on(ex.run(futures::future::join_all(tasks)));
}

fn serve_monoio(streams: Vec<TcpStream>) {
    use monoio::io::{AsyncReadRent, AsyncWriteRentExt};
    let echo = |stream| async move {
        let (mut stream, mut buffer) = (monoio::net::TcpStream::from_std(stream).unwrap(), Vec::with_capacity(BUFFER));
        loop {
            let (read, filled) = stream.read(buffer).await;
            if read.unwrap() == 0 {
                return;
            }
            let (written, sent) = stream.write_all(filled).await;
            written.unwrap();
            buffer = sent;
        }
    };
    let mut rt = monoio::RuntimeBuilder::<monoio::IoUringDriver>::new().build().unwrap();
    let tasks = streams.into_iter().map(|stream| monoio::spawn(echo(stream)));
    rt.block_on(async { futures::future::join_all(tasks).await });
}

/// The floor for epoll: one read and one write per message, and no tasks.
fn serve_mio(streams: Vec<TcpStream>) {
    let (mut poll, mut events) = (mio::Poll::new().unwrap(), mio::Events::with_capacity(CONNECTIONS));
    let mut streams: Vec<_> = streams.into_iter().map(mio::net::TcpStream::from_std).collect();
    for (i, stream) in streams.iter_mut().enumerate() {
        poll.registry().register(stream, mio::Token(i), mio::Interest::READABLE).unwrap();
    }
    let (mut open, mut buffer) = (streams.len(), [0; BUFFER]);
    while open > 0 {
        poll.poll(&mut events, None).unwrap();
        for event in &events {
            let stream = &mut streams[event.token().0];
            match stream.read(&mut buffer) {
                Ok(0) => {
                    poll.registry().deregister(stream).unwrap();
                    open -= 1;
                }
                Ok(n) => stream.write_all(&buffer[..n]).unwrap(),
                Err(error) => assert_eq!(error.kind(), ErrorKind::WouldBlock),
            }
        }
    }
}

fn main() {
    if let [_, flag, port] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == CLIENT_FLAG
    {
        return client(port.parse().unwrap());
    }
    let suite = &Suite::from_args();
    suite.case("echo", "coro", || measure(serve_coro));
    suite.case("echo", "tokio", || measure(serve_tokio));
    suite.case("echo", "smol", || measure(serve_smol));
    suite.case("echo", "mio", || measure(serve_mio));
    suite.case("echo", "monoio", || measure(serve_monoio));
}
