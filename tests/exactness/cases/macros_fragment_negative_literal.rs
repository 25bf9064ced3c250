//! A negative literal is a receiver.

use coro_probe::*;

macro_rules! define { ($n:literal, $m:expr) => { #[coro] async fn subject() -> (i32, i32) { pause().await; ($n.pow(2), $m.pow(2)) } }; }
define!(-3i32, -4i32);
pub fn run() { drive(subject); }
