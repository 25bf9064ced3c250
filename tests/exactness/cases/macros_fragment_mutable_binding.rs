//! A `mut` binding or a range follows `&`.

use coro_probe::*;

macro_rules! define { ($p:pat, $r:pat, $x:ident) => { #[coro] async fn subject() -> (u8, bool) { let &$p = &1u8; pause().await; $x += 1; ($x, matches!(&$x, &$r)) } }; }
define!(mut x, 1..=2, x);
pub fn run() { drive(subject); }
