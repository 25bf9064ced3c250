//! A fragment in tail position starts with a block-like operand.

use coro_probe::*;

macro_rules! define { ($value:expr) => { #[coro] async fn subject() -> i32 { pause().await; $value } }; }
define!(match 1 { 1 => 5, _ => 6 } - 1);
pub fn run() { drive(subject); }
