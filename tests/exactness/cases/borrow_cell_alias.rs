//! A `Cell` is changed by name and through a live alias, and a destructor reads it last.

use coro_probe::*;
use std::cell::Cell;

struct Report<'a>(&'a Cell<u32>);

impl Drop for Report<'_> {
    fn drop(&mut self) {
        note(self.0.get());
    }
}

#[coro]
async fn aliased() -> u32 {
    let count = Cell::new(1);
    let alias = &count;
    let _report = Report(&count);
    pause().await;
    count.set(alias.get() + 10);
    alias.set(count.get() + later(100).await);
    pause().await;
    count.replace(0)
}

pub fn run() {
    drive(aliased);
}
