use crate::support::*;
use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::*;
use socket2::SockRef;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

#[coro]
async fn read_line(stream: &TcpStream, limit: usize) -> Result<String, ErrorKind> {
    let mut bytes = Vec::new();
    let count = stream.read_until(b'\n', &mut bytes, limit).await.map_err(|error| error.kind())?;
    assert_eq!(count, bytes.len());
    Ok(String::from_utf8(bytes).unwrap())
}

#[coro]
async fn echo(stream: TcpStream) {
    let mut buffer = [0; 4096];
    while let count @ 1.. = stream.read(&mut buffer).await.unwrap() {
        stream.write_all(&buffer[..count]).await.unwrap();
    }
}

#[test]
fn one_task_reads_while_another_writes() {
    #[coro]
    async fn main() {
        let (client, server) = connection().await;
        let (reader, writer) = client.into_split();
        let sent: Rc<[u8]> = (0..251).collect::<Vec<u8>>().repeat(100_000).into();
        let (copy, mut received) = (sent.clone(), Vec::new());
        spawn(echo(server));
        spawn(async move { writer.write_all(&copy).await });
        reader.read_to_end(&mut received, usize::MAX).await.unwrap();
        assert!(received == *sent);
    }
    block_on(main());
}

#[test]
fn a_half_closed_connection_still_carries_the_reply() {
    #[coro]
    async fn main() {
        let (client, server) = connection().await;
        assert!(poll_once(&mut server.read(&mut [0])).await.is_pending());
        client.write_all(b"ask").await.unwrap();
        client.shutdown().await.unwrap();
        // The data and the end come in one event, so the short read must not hide the end.
        sleep(ms(5)).await;
        let mut buffer = [0; 9];
        assert_eq!(server.read(&mut buffer).await.unwrap(), 3);
        assert_eq!(server.read(&mut buffer).await.unwrap(), 0);
        server.write_all(b"reply\n").await.unwrap();
        assert_eq!(read_line(&client, 9).await.unwrap(), "reply\n");
        assert_eq!(client.write_all(b"more").await.unwrap_err().kind(), ErrorKind::BrokenPipe);
    }
    block_on(main());
}

#[test]
fn urgent_data_does_not_stall_a_reader() {
    block_on(async {
        let (client, server) = connection().await;
        assert!(poll_once(&mut server.read(&mut [0])).await.is_pending());
        client.set_nodelay(true).unwrap();
        SockRef::from(&client).send_out_of_band(b"ab!").unwrap();
        client.write_all(b"cd\n").await.unwrap();
        sleep(ms(5)).await;
        assert_eq!(read_line(&server, 9).await.unwrap(), "abcd\n");
    });
}

#[test]
fn a_reset_wakes_the_reader_and_the_writer_with_errors() {
    #[coro]
    async fn main() {
        let (client, server) = connection().await;
        SockRef::from(&server).set_linger(Some(Duration::ZERO)).unwrap();
        spawn(async move { (sleep(ms(20)).await, server).0 });
        let (mut buffer, large_message) = ([0], vec![0; 64 << 20]);
        let (read, written) = when_all((client.read(&mut buffer), client.write_all(&large_message))).await;
        assert_eq!(read.unwrap_err().kind(), ErrorKind::ConnectionReset);
        assert_eq!(written.unwrap_err().kind(), ErrorKind::BrokenPipe);
    }
    block_on(main());
}

#[test]
fn records_are_split_limited_and_mixed_with_other_reads() {
    #[coro]
    async fn main() {
        let (client, server) = connection().await;
        client.write_all(b"one\n\nraw+four\ntail").await.unwrap();
        drop(client);
        assert_eq!(read_line(&server, 4).await.unwrap(), "one\n");
        assert_eq!(read_line(&server, 4).await.unwrap(), "\n");
        let mut raw = [0; 4];
        server.read_exact(&mut raw).await.unwrap();
        assert_eq!(&raw, b"raw+");
        assert_eq!(read_line(&server, 4).await, Err(ErrorKind::InvalidData));
        assert_eq!(read_line(&server, 5).await.unwrap(), "four\n");
        assert_eq!(server.read_exact(&mut [0; 5]).await.unwrap_err().kind(), ErrorKind::UnexpectedEof);
        assert_eq!(read_line(&server, 4).await.unwrap(), "tail");
        assert_eq!(read_line(&server, 4).await.unwrap(), "");
    }
    block_on(main());
}

#[test]
fn an_endless_record_stops_at_its_limit() {
    #[coro]
    async fn main() {
        let (client, server) = connection().await;
        spawn(async move { while client.write_all(&[b'x'; 1000]).await.is_ok() {} });
        assert_eq!(read_line(&server, 100_000).await, Err(ErrorKind::InvalidData));
    }
    block_on(main());
}

#[test]
fn cancelled_reads_lose_nothing() {
    #[coro]
    async fn write_slowly(stream: TcpStream, bytes: Vec<u8>, mut random: fastrand::Rng) {
        stream.set_nodelay(true).unwrap();
        for chunk in bytes.chunks(7) {
            stream.write_all(chunk).await.unwrap();
            sleep(ms(random.u64(..4))).await;
        }
    }
    #[coro]
    async fn main(mut random: fastrand::Rng) {
        let (client, server) = connection().await;
        let (sent, mut received): (Vec<u8>, _) = ((0..2000).map(|_| random.u8(..20)).collect(), Vec::new());
        spawn(write_slowly(client, sent.clone(), random.fork()));
        while received.len() < sent.len() {
            let (mut buffer, read_timeout) = (vec![0; random.usize(1..30)], ms(random.u64(1..4)));
            let outcome = match random.u8(..3) {
                0 => timeout(read_timeout, server.read(&mut buffer)).await,
                1 => timeout(read_timeout, server.read_exact(&mut buffer)).await,
                _ => timeout(read_timeout, server.read_until(random.u8(..2), &mut received, 25)).await.map(|_| Ok(0)),
            };
            received.extend(&buffer[..outcome.ok().and_then(Result::ok).unwrap_or(0)]);
        }
        assert_eq!(received, sent);
    }
    (0..5).for_each(|seed| simulate(seed, main(fastrand::Rng::with_seed(seed))));
}

#[test]
fn a_waiting_reader_gets_what_another_has_read_ahead() {
    block_on(async {
        let (client, server) = connection().await;
        let write_then_read = async {
            client.write_all(b"a\nb\n").await.unwrap();
            read_line(&server, 9).await
        };
        let (first, second) = when_all((read_line(&server, 9), write_then_read)).await;
        assert_eq!([first.unwrap(), second.unwrap()].concat().len(), 4);
    });
}

#[test]
fn many_tasks_accept_on_one_listener_and_some_time_out() {
    #[coro]
    async fn main() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let clients = spawn(async move {
            sleep(ms(10)).await;
            try_when_all((0..300).map(|_| TcpStream::connect(address))).await
        });
        let get_timeout = |n| if n % 2 == 0 { Duration::ZERO } else { Duration::MAX };
        let accepted = when_all((0..600).map(|n| timeout(get_timeout(n), listener.accept()))).await;
        assert_eq!(accepted.into_iter().flatten().flatten().count(), clients.await.unwrap().len());
    }
    block_on(main());
}

#[test]
fn names_are_resolved_and_addresses_are_tried_in_order() {
    #[coro]
    async fn main() {
        let listener = TcpListener::bind("localhost:0").await.unwrap();
        let open = listener.local_addr().unwrap();
        let bound_socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
        bound_socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
        let closed = bound_socket.local_addr().unwrap().as_socket().unwrap();
        assert_eq!(TcpStream::connect(("localhost", open.port())).await.unwrap().peer_addr().unwrap(), open);
        assert_eq!(TcpStream::connect(&[closed, open][..]).await.unwrap().peer_addr().unwrap(), open);
        assert_eq!(TcpStream::connect(closed).await.unwrap_err().kind(), ErrorKind::ConnectionRefused);
        assert_eq!(TcpStream::connect(&[closed][..0]).await.unwrap_err().kind(), ErrorKind::InvalidInput);
        assert_eq!(TcpStream::connect("localhost").await.unwrap_err().kind(), ErrorKind::InvalidInput);
        assert_eq!(TcpListener::bind(open).await.unwrap_err().kind(), ErrorKind::AddrInUse);
    }
    block_on(main());
}

#[test]
fn a_socket_moves_between_runs_and_threads() {
    let (client, server) = block_on(connection());
    assert!(block_on(timeout(ms(1), read_line(&server, 9))).is_err());
    let echo_thread = std::thread::spawn(|| block_on(echo(server)));
    for text in ["one\n", "two\n"] {
        block_on(client.write_all(text.as_bytes())).unwrap();
        assert_eq!(block_on(read_line(&client, 9)).unwrap(), text);
    }
    std::thread::scope(|scope| {
        scope.spawn(|| block_on(async { (sleep(ms(5)).await, client.write_all(b"three\n").await) }));
        assert_eq!(scope.spawn(|| block_on(read_line(&client, 9))).join().unwrap().unwrap(), "three\n");
    });
    drop(client);
    echo_thread.join().unwrap();
}

#[test]
fn the_futures_io_traits_work_and_see_buffered_bytes() {
    use futures::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy};
    #[coro]
    async fn main() {
        let (mut client, server) = connection().await;
        spawn(async move { copy(&server, &mut &server).await });
        AsyncWriteExt::write_all(&mut client, b"ours\ntheirs\nend").await.unwrap();
        assert_eq!(read_line(&client, 9).await.unwrap(), "ours\n");
        client.close().await.unwrap();
        let lines: Vec<_> =
            futures::TryStreamExt::try_collect(AsyncBufReadExt::lines(BufReader::new(client))).await.unwrap();
        assert_eq!(lines, ["theirs", "end"]);
    }
    block_on(main());
}

#[test]
fn a_coroutine_that_uses_sockets_timers_and_joins_is_send() {
    #[coro]
    fn fetch(address: SocketAddr) -> SendTask<'static, std::io::Result<Vec<u8>>> {
        let (stream, mut reply) = (TcpStream::connect(address).await?, Vec::new());
        interval(ms(1)).tick().await;
        let exchange = try_when_all((stream.write_all(b"?\n"), stream.read_until(b'\n', &mut reply, 9)));
        timeout(Duration::MAX, exchange).await??;
        Ok(reply)
    }
    let listener = block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let task = fetch(listener.local_addr().unwrap());
    let client = std::thread::spawn(|| block_on(task));
    block_on(async { echo(listener.accept().await.unwrap().0).await });
    assert_eq!(client.join().unwrap().unwrap(), b"?\n");
}

#[test]
fn a_socket_dropped_on_another_thread_is_deregistered_while_a_duplicate_is_open() {
    let original = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    block_on(async {
        for _ in 0..20 {
            // This usually reuses the descriptor, which a stale registration would refuse.
            let listener = TcpListener::from_std(original.try_clone().unwrap()).unwrap();
            assert!(poll_once(&mut listener.accept()).await.is_pending());
            std::thread::spawn(|| drop(listener)).join().unwrap();
        }
    });
}

#[test]
fn a_vectored_write_takes_any_number_of_slices() {
    block_on(async {
        let (mut client, server) = connection().await;
        let slices = vec![std::io::IoSlice::new(b"a"); 5000];
        let written_count = futures::AsyncWriteExt::write_vectored(&mut client, &slices).await.unwrap();
        drop(client);
        assert!(written_count > 1);
        assert_eq!(server.read_to_end(&mut Vec::new(), 5000).await.unwrap(), written_count);
    });
}
