//! A fragment is a labelled loop or follows a compound operator.

use coro_probe::*;

macro_rules! define { ($a:expr, $b:expr, $c:expr) => { #[coro] async fn subject() -> (i32, i32, bool) { pause().await; let v = $a; let r = if later(true).await { $b * 2 } else { 0 }; let s = 1..$b; note(format!("{s:?}")); (v, r, !$c) } }; }
define!('a: loop { break 'a 1 }, 1 + 2, true && false);
pub fn run() { drive(subject); }
