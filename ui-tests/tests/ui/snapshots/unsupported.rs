//! Each of these bodies or signatures is one error of the macro.

use coro_runtime::{Resumable, coro};
use serde::{Serialize, de::DeserializeOwned};

#[coro]
fn call_macro() -> impl Iterator<Item = u8> + Clone {
    dbg!(1);
}

#[coro]
fn hold_operand(mut answers: Vec<u8>) -> impl Resumable<u8, Yield = (), Return = ()> {
    answers.push(co_yield!());
}

#[coro]
fn suspend_conditionally() -> impl Iterator<Item = u8> + Serialize {
    #[cfg(debug_assertions)]
    co_yield!(1);
}

#[coro]
fn jump_in_target(mut totals: [u8; 2], step: u8) -> impl Iterator<Item = ()> + Clone {
    co_yield!();
    totals[if step == 0 { return } else { 0 }] += step;
}

#[coro]
unsafe fn require_condition() -> impl Iterator<Item = u8> + DeserializeOwned {}

#[coro(lowering = "native")]
fn request_native() -> impl Iterator<Item = u8> + Clone {}

#[coro]
fn clone_future() -> impl Future<Output = ()> + Clone {}

#[coro]
fn omit_types() -> impl Resumable {}

fn main() {}
