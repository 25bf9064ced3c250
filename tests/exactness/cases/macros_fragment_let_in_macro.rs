//! A `let` fragment is among the arguments of a macro.

use coro_probe::*;

macro_rules! define { ($statement:stmt) => { #[coro] async fn subject() -> Vec<u8> { pause().await; vec![{ $statement; later(1).await }] } }; }
define!(let _a = 1);
pub fn run() { drive(subject); }
