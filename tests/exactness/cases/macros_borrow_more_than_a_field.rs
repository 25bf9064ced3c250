//! A macro in a `move` closure seems to name a field, and borrows the whole local.

use coro_probe::fixtures::*;

macro_rules! get {
    ($value:ident.$field:ident) => {
        $value.read_value()
    };
}

#[coro]
async fn whole(record: Record) -> usize {
    let look = move || get!(record.a);
    later(look()).await
}

pub fn run() {
    explore_paths(|| Box::pin(whole(make())));
}
