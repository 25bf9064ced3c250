//! A macro's value borrows a local that is not named again, or the macro's own temporary. Another replaces its local.

use coro_probe::fixtures::*;
use std::sync::Mutex;

macro_rules! lock {
    ($mutex:expr) => {
        $mutex.lock().unwrap()
    };
}

macro_rules! fresh {
    () => {
        make_item(2).borrow_item(1)
    };
}

#[coro]
async fn borrows(value: Item) -> usize {
    let mutex = Mutex::new(value);
    let _between = make_item(1);
    let mut guard = lock!(mutex);
    later(fresh!()).await.read_value();
    guard.mutate_value()
}

#[coro]
async fn replaces(mut value: Item) -> Item {
    while next_choice() {
        value = await_later!(value.pass_with(1));
        value = identity!(value.clone());
    }
    value
}

pub fn run() {
    explore_paths(|| Box::pin(borrows(make())));
    explore_paths(|| Box::pin(replaces(make())));
}
