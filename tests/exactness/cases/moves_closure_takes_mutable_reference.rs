//! A closure moves a `&mut` local, and another consumes a local on only one path.

use coro_probe::*;
use std::cell::RefCell;

#[coro]
async fn closures(consume: bool) -> usize {
    let mut item = DropTracer::new("item");
    let (reference, cell) = (&mut item, RefCell::new(DropTracer::new("cell")));
    let unique = &mut *reference;
    pause().await;
    let take = || Some(unique);
    take().unwrap().push("taken");
    let finish = || if consume { cell.into_inner().get_name_length() } else { 0 };
    later(finish()).await
}

pub fn run() {
    drive(|| closures(true));
    drive(|| closures(false));
}
