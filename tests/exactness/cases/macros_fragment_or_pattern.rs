//! An or-pattern fragment follows `@` or `&`.

use coro_probe::*;

macro_rules! define { ($p:pat) => { #[coro] async fn subject(value: Option<u8>) -> bool { pause().await; match value { _whole @ $p => true, _ => false } } }; }
define!(Some(_x @ 1) | Some(_x @ 2));
pub fn run() { drive(|| subject(Some(2))); }
