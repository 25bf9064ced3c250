//! A macro changes a local while a method's result is in scope, and assigns through a reference.

use coro_probe::*;

macro_rules! grow {
    ($item:ident) => {
        $item.push("grown")
    };
}

macro_rules! identity {
    ($value:expr) => {
        $value
    };
}

#[coro]
async fn change() -> usize {
    let mut item = DropTracer::new("item");
    let key = item.child("key");
    let mut count = 0;
    let counter = &mut count;
    pause().await;
    grow!(item);
    identity!(*counter = key.get_name_length());
    item.get_name_length() + count
}

pub fn run() {
    drive(change);
}
