//! The service as coroutines, with frames from the pool and from the global allocator.

use crate::{Key, REQUESTS, TIMEOUT, answer, parse};
use coro_runtime::allocator::{Global, Pool};
use coro_runtime::net::TcpStream;
use coro_runtime::{block_on, coro, sleep, spawn, timeout, try_when_all};
use std::io;
use std::net::SocketAddr;

/// The allocator is given as a value, as the default is. A path would be borrowed, which takes a word of each frame.
macro_rules! service {
    ($frames:ident) => {
        use super::*;

        #[coro(alloc = $frames {})]
        async fn download(server: SocketAddr, key: Key) -> io::Result<u64> {
            let stream = TcpStream::connect(server).await?;
            stream.write_all(&key.0.to_le_bytes()).await?;
            let mut reply = [0; _];
            stream.read_exact(&mut reply).await?;
            Ok(parse(&reply))
        }

        #[coro(alloc = $frames {})]
        async fn wait_for(key: Key) -> io::Result<u64> {
            sleep(key.delay()).await;
            Ok(key.0.into())
        }

        #[coro(alloc = $frames {})]
        async fn handle<F: Future<Output = io::Result<u64>>>(request: u32, fetch: impl Fn(Key) -> F) {
            let [a, b, c] = Key::of_request(request);
            let (a, b, c) = timeout(TIMEOUT, try_when_all((fetch(a), fetch(b), fetch(c)))).await.unwrap().unwrap();
            answer(request, a + b + c);
        }

        #[coro(alloc = $frames {})]
        async fn serve<F: Future<Output = io::Result<u64>> + 'static>(fetch: impl Fn(Key) -> F + Copy + 'static) {
            for request in (0..REQUESTS).map(|request| spawn(handle(request, fetch))).collect::<Vec<_>>() {
                request.await;
            }
        }

        pub fn over_tcp(server: SocketAddr) {
            block_on(serve(move |key| download(server, key)));
        }

        pub fn on_timers() {
            block_on(serve(wait_for));
        }
    };
}

pub mod pooled {
    service!(Pool);
}

pub mod unpooled {
    service!(Global);
}
