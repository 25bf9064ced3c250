//! A format string fragment of `write!`.

use coro_probe::*;

use std::fmt::Write;
macro_rules! define { ($name:ident, $format:expr) => { #[coro] async fn subject($name: u32) -> String { let mut text = String::new(); pause().await; writeln!(text, $format).unwrap(); text } }; }
define!(value, "{value}");
pub fn run() { drive(|| subject(1)); }
