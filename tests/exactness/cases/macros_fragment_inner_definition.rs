//! A fragment is in the definition of a local macro.

use coro_probe::*;

macro_rules! define { ($e:expr) => { #[coro] async fn subject() -> i32 { macro_rules! double { () => { $e * 2 }; } pause().await; double!() } }; }
define!(1 + 2);
pub fn run() { drive(subject); }
