//! A snapshot may name any suspension, so the code after an unreachable one is checked too.

use coro_runtime::coro;
use serde::de::DeserializeOwned;

enum Void {}

fn fail() -> Void {
    panic!()
}

fn diverge() -> ! {
    panic!()
}

#[coro]
fn follow_statement() -> impl Iterator<Item = ()> + DeserializeOwned {
    fail();
    co_yield!();
    let first = String::new();
    drop((first, first));
}

#[coro]
fn follow_initializer_and_scrutinee() -> impl Iterator<Item = ()> + DeserializeOwned {
    let never: ! = panic!();
    match never {
        _ => {
            co_yield!();
            let second = String::new();
            drop((second, second));
        }
    }
}

#[coro]
fn follow_operand() -> impl Iterator<Item = ()> + DeserializeOwned {
    for _ in 0_u8..diverge() {
        co_yield!(return);
        let third = String::new();
        drop((third, third));
    }
}

struct Guard<'a>(&'a str);

impl Drop for Guard<'_> {
    fn drop(&mut self) {}
}

fn lock(text: &str) -> Option<Guard<'_>> {
    Some(Guard(text))
}

#[coro]
fn drop_scrutinee_late() -> impl Iterator<Item = ()> + DeserializeOwned {
    diverge();
    co_yield!();
    let fourth = String::new();
    if let Some(_) = lock(&fourth) { drop(fourth) } else { co_yield!() }
}

fn main() {}
