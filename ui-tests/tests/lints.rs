//! The expansion adds no warning and needs no `unsafe`, whatever the body holds.

#![forbid(unsafe_code)]
#![deny(warnings, unused, rust_2018_idioms, clippy::all, clippy::pedantic)]

use coro_runtime::{Generator, SendTask, block_on, coro, yield_now};

macro_rules! pass {
    ($value:expr) => {
        $value
    };
}

struct Words(Vec<String>);

impl Words {
    #[coro]
    async fn add(&mut self, (word, _): (String, u8)) -> Result<usize, std::num::ParseIntError> {
        let count: usize = word.parse()?;
        for _ in 0..count {
            yield_now().await;
            pass!(self.0.push(word.clone()));
        }
        let length = async { word.into_bytes().len() }.await;
        match self.0.pop() {
            Some(last) if last.is_empty() => unreachable!(),
            Some(_) => yield_now().await,
            None => return Ok(0),
        }
        Ok(length + self.0.len())
    }

    #[coro]
    fn each(&self) -> Generator<'_, &str> {
        for word in &self.0 {
            co_yield!(word.as_str());
        }
    }
}

#[coro]
#[rustfmt::skip]
fn one_line(n: u32) -> SendTask<'static, u32> { n + 1 }

#[coro]
async fn forever() -> ! {
    loop {
        yield_now().await;
    }
}

#[test]
fn strict_lints_accept_the_expansion() {
    let mut words = Words(Vec::new());
    assert_eq!(block_on(words.add(("3".to_owned(), 0))), Ok(3));
    assert!(words.each().eq(["3", "3"]));
    assert_eq!(block_on(one_line(1)), 2);
    drop(forever());
}
