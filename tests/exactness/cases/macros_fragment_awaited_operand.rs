//! A fragment is awaited.

use coro_probe::*;

macro_rules! define { ($f:ident, $e:expr) => { #[coro] async fn subject() -> u8 { let mut $f = Box::pin(later(1)); $e.await } }; }
define!(future, &mut future);
pub fn run() { drive(subject); }
