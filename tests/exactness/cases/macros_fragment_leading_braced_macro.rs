//! A fragment in tail position starts with a braced macro.

use coro_probe::*;

macro_rules! five { () => { 5 }; }
macro_rules! define { ($e:expr) => { #[coro] async fn subject() -> i32 { pause().await; $e } }; }
define!(five! {} - 1);
pub fn run() { drive(subject); }
