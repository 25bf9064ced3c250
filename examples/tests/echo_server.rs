//! Runs the echo server against blocking clients.

#[path = "../examples/echo_server.rs"]
#[expect(dead_code, reason = "`main` only binds the address")]
mod echo_server;

use coro_runtime::{block_on, net::TcpListener, spawn, spawn_blocking, when_all};
use std::io::{Write, read_to_string};
use std::net::{Shutdown, TcpStream};

#[test]
fn each_client_gets_its_own_bytes_back() {
    let listener = block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    let client = move |number| {
        let (mut stream, text) = (TcpStream::connect(address).unwrap(), format!("client {number} ").repeat(500));
        stream.write_all(text.as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        assert_eq!(read_to_string(stream).unwrap(), text);
    };
    block_on(async {
        spawn(echo_server::serve(listener));
        when_all((0..20).map(|number| spawn_blocking(move || client(number)))).await
    });
}
