//! A stack buffer is borrowed mutably by a child in every iteration of a loop.

use coro_probe::*;

#[coro]
async fn read(source: &mut &[u8], buf: &mut [u8]) -> usize {
    let n = source.len().min(buf.len());
    pause().await;
    buf[..n].copy_from_slice(&source[..n]);
    *source = &source[n..];
    n
}

#[coro]
async fn read_all(mut source: &[u8]) -> Vec<u8> {
    let mut buf = [0; 4];
    let mut all = Vec::new();
    loop {
        let n = read(&mut source, &mut buf).await;
        if n == 0 {
            return all;
        }
        all.extend_from_slice(&buf[..n]);
    }
}

pub fn run() {
    drive(|| read_all(b"ten bytes."));
}
