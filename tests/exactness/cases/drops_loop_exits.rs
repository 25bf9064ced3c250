//! `continue`, `break` and `return` drop the scopes they leave, and the iterator's remaining items.

use coro_probe::*;

#[coro]
async fn leave(stop: &str) -> usize {
    let _outer = DropTracer::new("outer");
    for item in ["skip", "break", "return", "rest"].map(DropTracer::new) {
        let turn = item.child("turn");
        pause().await;
        if item.name() == "skip" {
            continue;
        }
        let _deep = turn.child("deep");
        match later(item.name()).await {
            "break" if stop == "break" => break,
            "return" => return turn.child("result").get_name_length(),
            _ => note("stay"),
        }
    }
    later(0).await
}

pub fn run() {
    drive(|| leave("break"));
    drive(|| leave("return"));
}
