use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::{block_on, coro, sleep, spawn, spawn_blocking};
use rlimit::Resource;
use std::fs::File;
use std::time::Duration;

const EMFILE: Option<i32> = Some(24);

/// Opens files until the process may have no more.
fn use_up_descriptors() -> Vec<File> {
    std::iter::from_fn(|| File::open("/dev/null").ok()).collect()
}

#[test]
fn running_out_of_descriptors_is_an_error_and_the_loop_goes_on() {
    #[coro]
    async fn main() {
        let hoard = use_up_descriptors();
        assert_eq!(TcpListener::bind("127.0.0.1:0").await.unwrap_err().raw_os_error(), EMFILE);
        drop(hoard);

        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let client = TcpStream::connect(address).await.unwrap();
        let hoard = use_up_descriptors();
        assert_eq!(TcpStream::connect(address).await.unwrap_err().raw_os_error(), EMFILE);
        assert_eq!(spawn_blocking(|| 1).await, 1);

        // A loop that retries at once must still let the timer free the descriptors.
        spawn(async move { (sleep(Duration::from_millis(5)).await, drop(hoard)) });
        let mut errors = 0;
        let server = loop {
            match listener.accept().await {
                Ok((server, _)) => break server,
                Err(error) => assert_eq!(error.raw_os_error(), EMFILE),
            }
            errors += 1;
        };
        assert!(errors > 0);
        client.write_all(b"!").await.unwrap();
        assert_eq!(server.read(&mut [0; 2]).await.unwrap(), 1);
    }
    let _alone = crate::alone();
    let (before, (soft, hard)) = (crate::open_descriptors(), Resource::NOFILE.get().unwrap());
    Resource::NOFILE.set(64, hard).unwrap();
    let outcome = std::panic::catch_unwind(|| block_on(main()));
    Resource::NOFILE.set(soft, hard).unwrap();
    outcome.unwrap();
    assert_eq!(crate::open_descriptors(), before);
}

#[test]
fn the_loop_keeps_no_descriptor_after_its_last_socket() {
    let _alone = crate::alone();
    let before = crate::open_descriptors();
    let listener = block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    assert!(block_on(coro_runtime::timeout(Duration::ZERO, listener.accept())).is_err());
    drop(listener);
    assert_eq!(crate::open_descriptors(), before);
}

#[test]
fn a_failed_accept_leaves_the_connection_in_the_backlog() {
    let _alone = crate::alone();
    let (soft, hard) = Resource::NOFILE.get().unwrap();
    let _restore = std::mem::DropGuard::new((), |()| Resource::NOFILE.set(soft, hard).unwrap());
    Resource::NOFILE.set(64, hard).unwrap();
    // Each of the descriptors that a new reactor and the connection need is in turn the first that is missing.
    for free_count in 0..6 {
        let listener = block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let mut files = use_up_descriptors();
        files.truncate(files.len() - free_count);
        let result = block_on(listener.accept());
        drop(files);
        let retry = || block_on(coro_runtime::timeout(Duration::from_secs(60), listener.accept())).unwrap();
        assert_eq!(result.or_else(|_| retry()).unwrap().1, client.local_addr().unwrap());
    }
}
