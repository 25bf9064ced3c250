//! A trait is required of a local with its own lifetimes.

use coro_runtime::coro;

struct Word<'a>(&'a str);

impl Clone for Word<'static> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

#[coro]
fn hold_word(text: &str) -> impl Iterator<Item = usize> + Clone {
    let word = Word(text);
    co_yield!(0);
    co_yield!(word.0.len());
}

trait Fork: Clone {}

impl<T: Clone> Fork for T {}

#[coro]
fn hide_bound(text: &str) -> impl coro_runtime::Resumable<Yield = (), Return = usize> + Fork {
    let word = Word(text);
    co_yield!();
    word.0.len()
}

fn main() {}
