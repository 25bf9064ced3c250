//! A local stays where it is at its last use by name, while another local still points into it.

use coro_probe::*;
use std::cell::Cell;

struct Shelf(Cell<Option<DropTracer>>);

impl Shelf {
    fn run(&self, action: impl FnOnce()) {
        action();
    }
}

#[coro]
async fn swap() {
    let shelf = Shelf(Cell::new(Some(DropTracer::new("old"))));
    let alias = &shelf;
    pause().await;
    shelf.run(|| alias.0.set(Some(DropTracer::new("new"))));
    pause().await;
}

pub fn run() {
    drive(swap);
}
