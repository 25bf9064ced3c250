//! A guard is dropped while the panic unwinds, so its mutex is poisoned.

use coro_probe::*;
use std::sync::Mutex;

#[coro]
async fn fail(shared: &Mutex<u8>) {
    shared.clear_poison();
    let mut guard = shared.lock().unwrap();
    pause().await;
    *guard += 1;
    panic!("half done");
}

pub fn run() {
    let shared = Mutex::new(0);
    drive(|| {
        note(shared.is_poisoned());
        fail(&shared)
    });
}
