//! A closure without `move` that consumes a local owns it, and is `'static`.

use coro_probe::*;

#[coro]
async fn f() {
    let a = DropTracer::new("a");
    pause().await;
    note(std::thread::spawn(|| a.consume()).join().unwrap());
}

pub fn run() {
    drive(f);
}
