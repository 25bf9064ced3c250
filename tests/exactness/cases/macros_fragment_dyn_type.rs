//! A type fragment with `+` follows `&`.

use coro_probe::*;

macro_rules! define { ($t:ty) => { #[coro] async fn subject(x: u8) { let r: &$t = &x; pause().await; note(r); } }; }
define!(dyn std::fmt::Display + Sync);
pub fn run() { drive(|| subject(1)); }
