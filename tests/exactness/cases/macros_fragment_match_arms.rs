//! Fragments are the patterns, guards and bodies of arms that have no commas.

use coro_probe::*;

macro_rules! define { ($($p:pat, $g:expr, $b:block);*) => { #[coro] async fn subject() -> i32 { pause().await; match Some(2) { $($p if $g && true => $b)* _ => 0 } } }; }
define!(None, true || false, { 1 }; Some(1) | Some(2), false || true, { later(2).await });
pub fn run() { drive(subject); }
