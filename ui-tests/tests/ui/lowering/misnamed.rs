//! A name that defies convention is an error, and never a silent difference.

use coro_runtime::{coro, yield_now};

macro_rules! vec {
    ($element:expr) => {
        Vec::from([$element.to_string()])
    };
}

#[coro]
async fn call_own_vec(text: String) -> usize {
    yield_now().await;
    vec![text].len() + text.len()
}

#[allow(non_upper_case_globals)]
const zero: u32 = 0;

#[coro]
async fn match_lowercase_constant(value: u32) {
    if let zero = value {
        yield_now().await;
    }
}

fn main() {}
