//! An `if` fragment starts a statement, and an operator follows.

use coro_probe::*;

macro_rules! define { ($e:expr) => { #[coro] async fn subject() -> i32 { pause().await; $e.pow(2) } #[coro] async fn second() -> Option<i32> { pause().await; let x = { $e.checked_add(1)? }; match x { 1 => $e, _ => $e.pow(2) }.checked_add(1) } }; }
define!(if true { 3i32 } else { 4 });
pub fn run() { drive(subject); drive(second); }
