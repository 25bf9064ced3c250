//! `&self.rest` is coerced to `&str` before a later argument advances the parser.

use coro_probe::*;

struct Parser<'a> {
    rest: &'a str,
}

fn format_token(source: &str, length: usize) -> String {
    source[..length].to_string()
}

impl Parser<'_> {
    async fn skip_word(&mut self) -> usize {
        pause().await;
        self.rest = &self.rest[3..];
        3
    }

    #[coro]
    async fn read_token(&mut self) -> String {
        format_token(&self.rest, self.skip_word().await)
    }
}

pub fn run() {
    drive(|| async { Parser { rest: "onetwo" }.read_token().await });
}
