//! A macro that initializes a `let` with a raw pointer to its temporary keeps that lock guard alive.

use coro_probe::*;

use std::sync::Mutex;

macro_rules! lock_as_pointer {
    ($mutex:expr) => {
        &$mutex.lock().unwrap() as *const _ as *const ()
    };
}

static MUTEX: Mutex<u32> = Mutex::new(1);

#[coro]
async fn hold_lock() -> bool {
    let _pointer = lock_as_pointer!(MUTEX);
    pause().await;
    MUTEX.try_lock().is_err()
}

pub fn run() {
    drive(hold_lock);
}
