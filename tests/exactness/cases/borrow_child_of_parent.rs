//! A child borrows its parent's locals, returns a borrow of one, and is cancelled first.

use coro_probe::*;

#[coro]
async fn pick<'a>(a: &'a DropTracer, b: &'a DropTracer, log: &mut Vec<usize>) -> &'a DropTracer {
    let _scratch = a.child("scratch");
    log.push(later(a.get_name_length()).await);
    if a.get_name_length() > b.get_name_length() { a } else { b }
}

#[coro]
async fn parent() -> Vec<usize> {
    let short = DropTracer::new("s");
    let long = DropTracer::new("long");
    let mut log = Vec::new();
    let winner = pick(&short, &long, &mut log).await;
    let pending = pick(winner, &short, &mut log);
    pause().await;
    pending.await.show();
    log
}

pub fn run() {
    drive(parent);
}
