//! A `&str` field is reborrowed as the base of an index before the index advances it.

use coro_probe::*;

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    async fn skip_word(&mut self) -> usize {
        pause().await;
        self.rest = &self.rest[3..];
        3
    }

    #[coro]
    async fn read_token(&mut self) -> &'a str {
        &self.rest[..self.skip_word().await]
    }
}

pub fn run() {
    drive(|| async { Parser { rest: "onetwo" }.read_token().await });
}
