//! A block fragment is followed by a statement.

use coro_probe::*;

macro_rules! define { ($body:block) => { #[coro] async fn subject() { $body pause().await; } }; }
define!({ note("body"); });
pub fn run() { drive(subject); }
