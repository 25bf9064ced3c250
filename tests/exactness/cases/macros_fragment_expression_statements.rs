//! Statement fragments have no semicolons.

use coro_probe::*;

macro_rules! define { ($($statement:stmt);*) => { #[coro] async fn subject() { $($statement)* pause().await; } }; }
define!(note("a"); note("b"));
pub fn run() { drive(subject); }
