//! One connection, with two writers and several readers on two loops.

use crate::operations::{choose_delay, spawn_thread};
use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::*;
use fastrand::Rng;
use socket2::SockRef;
use std::io;
use std::sync::Arc;
use std::time::Duration;

#[coro]
pub async fn transfer_lines(mut random: Rng) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let connecting = try_when_all((TcpStream::connect(listener.local_addr().unwrap()), listener.accept()));
    let (client, (server, _)) = connecting.await.unwrap();
    for stream in [&client, &server] {
        // Closing then leaves no port in TIME_WAIT, which a long run would exhaust.
        SockRef::from(stream).set_linger(Some(Duration::ZERO)).unwrap();
        stream.set_nodelay(true).unwrap();
    }
    let server = Arc::new(server);
    let (remote_server, remote_random) = (server.clone(), random.fork());
    let remote_reader = spawn_thread(move || block_on(sum_bytes(remote_server, remote_random)));
    let local_readers = try_when_all([(); 2].map(|()| spawn(sum_bytes(server.clone(), random.fork()))));
    drop(server);

    let written_sums = when_all([(); 2].map(|()| write_lines(&client, random.fork()))).await;
    client.shutdown().await.unwrap();
    let read_sum = remote_reader.await.unwrap() + local_readers.await.unwrap().iter().sum::<u64>();
    assert_eq!(read_sum, written_sums.iter().sum());
}

fn to_sum(bytes: &[u8]) -> u64 {
    bytes.iter().map(|&byte| u64::from(byte)).sum()
}

/// Returns the sum of the bytes.
#[coro]
async fn write_lines(mut stream: &TcpStream, mut random: Rng) -> u64 {
    let mut sum = 0;
    for _ in 0..random.u8(..6) {
        let mut line = vec![random.u8(b'a'..=b'z'); if random.u8(..40) == 0 { 300_000 } else { random.usize(..50) }];
        line.push(b'\n');
        sum += to_sum(&line);
        match random.u8(..3) {
            0 => futures::AsyncWriteExt::write_all(&mut stream, &line).await.unwrap(),
            1 => stream.write_all(&line).await.unwrap(),
            _ => when_all((stream.write_all(&line), sleep(choose_delay(&mut random)))).await.0.unwrap(),
        }
    }
    sum
}

/// Reads until the end of the stream. It fails if `transfer_lines` has been cancelled.
#[coro]
async fn sum_bytes(stream: Arc<TcpStream>, mut random: Rng) -> io::Result<u64> {
    let mut sum = 0;
    loop {
        let (mut buffer, choice) = (vec![0; random.usize(1..20_000)], random.u8(..4));
        // A `read_exact` that fails or is cancelled returns its bytes to the stream.
        let is_cancellable = choice == 0 || random.bool();
        let read = async {
            match choice {
                0 => stream.read_exact(&mut buffer).await,
                1 => stream.read(&mut buffer).await,
                2 => futures::AsyncReadExt::read(&mut &*stream, &mut buffer).await,
                _ => {
                    buffer.clear();
                    stream.read_until(b'\n', &mut buffer, usize::MAX).await
                }
            }
        };
        match timeout(if is_cancellable { choose_delay(&mut random) } else { Duration::MAX }, read).await {
            Ok(Ok(0)) => return Ok(sum),
            Ok(Ok(count)) => sum += to_sum(&buffer[..count]),
            Ok(Err(error)) if error.kind() != io::ErrorKind::UnexpectedEof => return Err(error),
            Ok(Err(_)) | Err(Elapsed) => {}
        }
    }
}
