//! Fragments are the parts of a `let` with an `else`.

use coro_probe::*;

macro_rules! define { ($p:pat, $e:expr, $b:block) => { #[coro] async fn subject() -> u8 { let $p = $e else $b; pause().await; 1 } }; }
define!(1..=2, 1 + later(2).await, { return 2 });
pub fn run() { drive(subject); }
