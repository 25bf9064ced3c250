//! A format string fragment has another syntax context than a local.

use coro_probe::*;

macro_rules! define { ($name:ident, $format:literal) => { #[coro] async fn subject($name: u32) -> String { let value = 100; pause().await; note(value); format!($format) } }; }
define!(value, "{value}");
pub fn run() { drive(|| subject(1)); }
