//! A braced macro fragment starts a statement.

use coro_probe::*;

macro_rules! define { ($e:expr) => { #[coro] async fn subject() -> i32 { pause().await; $e[0] } }; }
define!(vec! { 1, 2 });
pub fn run() { drive(subject); }
