//! A fragment is passed to a macro of the user.

use coro_probe::*;

macro_rules! double { ($x:tt) => { $x * 2 }; }
macro_rules! kind { ($x:ident) => { "ident" }; ($x:expr) => { "expr" }; }
macro_rules! define { ($e:expr, $f:expr) => { #[coro] async fn subject() -> (i32, &'static str) { pause().await; (double!($e), kind!($f)) } }; }
define!(1 + 2, name);
pub fn run() { drive(subject); }
