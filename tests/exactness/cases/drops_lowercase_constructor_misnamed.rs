//! A tuple struct with a lowercase name extends a temporary, so the lock stays held.

use coro_probe::*;

use std::sync::Mutex;

#[allow(non_camel_case_types)]
struct lock_ref<T>(T);

static MUTEX: Mutex<u32> = Mutex::new(1);

#[coro]
async fn hold_lock() -> bool {
    let _held = lock_ref(&later(MUTEX.lock().unwrap()).await);
    MUTEX.try_lock().is_err()
}

pub fn run() {
    drive(hold_lock);
}
