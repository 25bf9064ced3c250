//! A variant named through a type alias extends no temporary, so the lock is free afterwards.
//! Needs edition 2024.

use coro_probe::*;

use std::sync::Mutex;

enum Source<T> {
    Borrowed(T),
}

type Input<T> = Source<T>;

#[coro]
async fn lock_twice() -> bool {
    let mutex = Mutex::new(1);
    let _input = Input::Borrowed(&mutex.lock().unwrap());
    pause().await;
    mutex.try_lock().is_ok()
}

pub fn run() {
    drive(lock_twice);
}
