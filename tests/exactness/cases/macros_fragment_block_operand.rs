//! A block fragment in a tail is followed by an operator.

use coro_probe::*;

macro_rules! define { ($e:expr) => { #[coro] async fn subject() -> i32 { pause().await; let v = 1; match v { 1 => $e, _ => 0 } } }; }
define!({ 5 } - 1);
pub fn run() { drive(subject); }
