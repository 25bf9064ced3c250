//! A fragment is an operand in a logging macro.

use coro_probe::*;

macro_rules! info { ($($t:tt)*) => { note(format!($($t)*)) }; }
macro_rules! define { ($e:expr, $x:ident) => { #[coro] async fn subject() { let $x = 1; pause().await; info!("{}", $e * 2); } }; }
define!(x + 2, x);
pub fn run() { drive(subject); }
