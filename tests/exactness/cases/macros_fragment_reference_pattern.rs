//! An or-pattern fragment follows `&`.

use coro_probe::*;

macro_rules! define { ($p:pat => $e:expr) => { #[coro] async fn subject(value: &Result<u8, u8>) -> u8 { pause().await; match value { &$p => $e } } }; }
define!(Ok(ref x) | Err(ref x) => *x);
pub fn run() { drive(|| subject(&Err(2))); }
