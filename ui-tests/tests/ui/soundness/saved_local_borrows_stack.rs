//! A saved local would keep a borrow of a variable that lives only within one state.

use coro_runtime::{coro, yield_now};

#[coro]
async fn total() -> usize {
    let mut words = Vec::new();
    {
        let word = String::from("word");
        words.push(&word);
    }
    yield_now().await;
    words[0].len()
}

fn main() {}
