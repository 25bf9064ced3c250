//! Fragments are operands among the arguments of macros of std.

use coro_probe::*;

macro_rules! define { ($e:expr, $a:expr, $x:ident) => { #[coro] async fn subject() -> (String, Vec<i32>, bool) { let mut $x = 0; note($x); pause().await; let text = format!("{} {:?}", $e * 2, $a); (text, vec![$e * $x, later($e * 2).await], matches!($e * 2, n if n == $e * 2)) } }; }
define!(1 + 2, x = 4, x);
pub fn run() { drive(subject); }
