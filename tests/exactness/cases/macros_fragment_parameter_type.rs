//! A type fragment with `+` follows `&` in the signature.

use coro_probe::*;

macro_rules! define { ($t:ty) => { #[coro] async fn subject(text: &$t) { pause().await; note(text); } }; }
define!(dyn std::fmt::Display + Sync);
pub fn run() { drive(|| subject(&1)); }
