//! How the process exits, and its signals. Each test runs again in a child process, where it does the work.

use coro_runtime::net::TcpStream;
use coro_runtime::{block_on, spawn_blocking};
use std::io::{ErrorKind, IoSlice, Write};
use std::process::{self, Command, Output};
use std::time::Duration;
use std::{env, thread};

const CHILD_VARIABLE: &str = "CORO_TEST_IS_CHILD";

/// In the child, calls `action` and returns `None`.
fn run_in_child(action: impl FnOnce()) -> Option<Output> {
    if env::var_os(CHILD_VARIABLE).is_some() {
        action();
        return None;
    }
    let (_alone, test_thread) = (crate::alone(), thread::current());
    let arguments = ["--exact", test_thread.name().unwrap()];
    Some(Command::new(env::current_exe().unwrap()).args(arguments).env(CHILD_VARIABLE, "1").output().unwrap())
}

struct WriteOnDrop(&'static str);

impl Drop for WriteOnDrop {
    fn drop(&mut self) {
        thread::sleep(Duration::from_millis(100));
        std::io::stderr().write_all(self.0.as_bytes()).unwrap();
    }
}

#[test]
fn detached_blocking_jobs_finish_before_the_process_exits() {
    let job = || {
        drop(WriteOnDrop("job "));
        WriteOnDrop("result")
    };
    let Some(output) = run_in_child(|| block_on(async { spawn_blocking(job).cancel() })) else { return };
    assert_eq!((output.status.code(), str::from_utf8(&output.stderr)), (Some(0), Ok("job result")));
}

#[test]
fn a_task_exits_the_process_without_waiting_for_the_jobs_of_its_run() {
    let main = async {
        spawn_blocking(|| thread::sleep(Duration::MAX));
        process::exit(3)
    };
    let Some(output) = run_in_child(|| block_on(main)) else { return };
    assert_eq!(output.status.code(), Some(3));
}

#[test]
fn a_job_that_exits_the_process_does_not_wait_for_itself() {
    let exit_in_job = || {
        let (sender, receiver) = std::sync::mpsc::channel();
        block_on(async { drop(spawn_blocking(move || process::exit(receiver.recv().unwrap()))) });
        sender.send(3).unwrap();
        thread::sleep(Duration::MAX);
    };
    let Some(output) = run_in_child(exit_in_job) else { return };
    assert_eq!(output.status.code(), Some(3));
}

#[test]
fn no_write_raises_sigpipe() {
    let write_after_shutdown = || {
        // SAFETY: the default disposition runs no handler.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        block_on(async {
            let mut stream = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
            stream.shutdown().await.unwrap();
            let errors = [
                stream.write(b"a").await.unwrap_err(),
                stream.write_all(b"a").await.unwrap_err(),
                futures::AsyncWriteExt::write(&mut stream, b"a").await.unwrap_err(),
                futures::AsyncWriteExt::write_vectored(&mut stream, &[IoSlice::new(b"a")]).await.unwrap_err(),
            ];
            assert_eq!(errors.map(|error| error.kind()), [ErrorKind::BrokenPipe; 4]);
        });
        process::exit(3);
    };
    let Some(output) = run_in_child(write_after_shutdown) else { return };
    assert_eq!(output.status.code(), Some(3), "{output:?}");
}
