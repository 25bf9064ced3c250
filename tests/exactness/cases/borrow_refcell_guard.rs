//! A `RefCell` guard is held across a suspension and released by its scope or by `drop`.

use coro_probe::*;
use std::cell::RefCell;

#[coro]
async fn guarded() -> Vec<u32> {
    let cell = RefCell::new(vec![1]);
    {
        let mut guard = cell.borrow_mut();
        guard.push(later(2).await);
        note(cell.try_borrow().is_ok());
    }
    let reader = cell.borrow();
    pause().await;
    note(cell.try_borrow_mut().is_ok());
    drop(reader);
    cell.borrow_mut().push(later(3).await);
    cell.into_inner()
}

pub fn run() {
    drive(guarded);
}
