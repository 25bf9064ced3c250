//! A fragment is the scrutinee of an `if let` in a closure or a guard.

use coro_probe::*;

macro_rules! define { ($e:expr) => { #[coro] async fn subject() -> (bool, u8) { pause().await; (true, if let false = $e { 1 } else { 2 }) } }; }
define!(true && false);
pub fn run() { drive(subject); }
