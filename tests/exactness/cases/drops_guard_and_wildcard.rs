//! `let _guard` keeps a value to the end; `let _` and a bare statement drop it at once.

use coro_probe::*;

#[coro]
async fn guards() {
    let _guard = DropTracer::new("guard");
    let _ = DropTracer::new("wildcard");
    pause().await;
    let _ = later(DropTracer::new("awaited wildcard")).await;
    later(DropTracer::new("statement")).await;
    let early = DropTracer::new("early");
    pause().await;
    drop(early);
    pause().await;
    note("end");
}

pub fn run() {
    drive(guards);
}
