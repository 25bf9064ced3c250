//! `unwrap`, `map` and `into_iter` consume locals that were in scope at a suspension.

use coro_probe::*;

#[coro]
async fn consume_all() -> Vec<String> {
    let maybe = Some(DropTracer::new("option"));
    let result: Result<DropTracer, ()> = Ok(DropTracer::new("result"));
    let list = vec![DropTracer::new("x"), DropTracer::new("y")];
    pause().await;
    let first = maybe.unwrap();
    pause().await;
    let mut names: Vec<_> = list.into_iter().map(DropTracer::into_name).collect();
    names.extend(result.map(|n| n.into_name()));
    pause().await;
    names.push(first.into_name());
    names
}

pub fn run() {
    drive(consume_all);
}
