//! A temporary that is alive at a suspension must have nothing to save.

use coro_runtime::coro;

enum Session {
    Open(u8),
}

impl Drop for Session {
    fn drop(&mut self) {}
}

#[coro]
fn hold_receiver(number: u8) -> impl Iterator<Item = usize> + Clone {
    co_yield!(number.to_string().len());
}

#[coro]
fn hold_scrutinee(number: u8) -> impl Iterator<Item = u8> + Clone {
    match (number, String::new()) {
        (first, _) => co_yield!(first),
    }
}

#[coro]
fn hold_destructor(open: fn() -> Session) -> impl Iterator<Item = u8> + Clone {
    match open() {
        Session::Open(id) => co_yield!(id),
    }
}

fn main() {}
