//! Each saved value that lacks a trait is one error.

use coro_runtime::coro;
use serde::{Serialize, de::DeserializeOwned};

struct Connection;

#[coro]
fn hold_local() -> impl Iterator<Item = u8> + Clone + Serialize + DeserializeOwned {
    let connection = Connection;
    co_yield!(1);
    co_yield!(2);
    drop(connection);
}

#[coro]
fn hold_parameter(socket: Connection) -> impl Iterator<Item = u8> + Clone {
    drop(socket);
    co_yield!(1);
}

#[coro]
fn hold_iterator(items: Vec<u8>) -> impl Iterator<Item = u8> + Serialize {
    for item in items {
        co_yield!(item);
    }
}

fn main() {}
