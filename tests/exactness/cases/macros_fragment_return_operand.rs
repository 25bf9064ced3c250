//! Jump and closure fragments are operands.

use coro_probe::*;

macro_rules! define { ($e:expr, $f:expr, $g:expr) => { #[coro] async fn subject() -> i32 { pause().await; let a = $f(1) + 1; let b = $g - 1; note(a + b); match a { 0 => $e, _ => 1 } } }; }
define!(return 3, |x: i32| x * 2, loop { break 4 });
pub fn run() { drive(subject); }
