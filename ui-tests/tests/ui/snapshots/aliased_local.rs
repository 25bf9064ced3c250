//! A saved value is read by its traits, so it must be whole and not mutably borrowed.

use coro_runtime::coro;
use std::fmt::Debug;

#[derive(Debug)]
struct Holder<'a>(&'a mut Vec<u8>, String);

#[coro]
fn reborrow_parameter(items: &mut Vec<u8>) -> impl Iterator<Item = ()> + Debug {
    let drain = items.drain(..);
    co_yield!();
    drop(drain);
    items.push(1);
}

#[coro]
fn reborrow_unless_moved(holder: Holder<'_>, is_moved: bool) -> impl Iterator<Item = ()> + Debug {
    let mut drain = None;
    if is_moved {
        drop(holder);
    } else {
        drain = Some(holder.0.drain(..));
    }
    co_yield!();
    drop(drain);
}

#[coro]
fn move_field(pair: (String, String)) -> impl Iterator<Item = String> + Clone {
    co_yield!(pair.0);
}

fn main() {}
