//! A closure that leaves the coroutine's thread owns a local that it uses only as an operand of `+`.

use coro_probe::*;

#[coro]
async fn joined(item: DropTracer) -> String {
    let text = String::from("text of ");
    pause().await;
    let join = || text + &item.into_name();
    let join: Box<dyn FnOnce() -> String + Send> = Box::new(join);
    pause().await;
    std::thread::spawn(join).join().unwrap()
}

pub fn run() {
    drive(|| joined(DropTracer::new("item")));
}
