//! Fragments of each kind start statements.

use coro_probe::*;

macro_rules! define { ($m:meta, $v:vis, $s:path, $l:lifetime, $a:stmt, $b:stmt) => { #[coro] async fn subject() -> u8 { $v struct Point { x: u8 } #[$m] $a; $b $l: loop { pause().await; break $l; } $b { note("block"); } $s { x: 1 }.x } }; }
define!(allow(unused), pub(crate), Point, 'outer, let a = 1, note("b"));
pub fn run() { drive(subject); }
