//! A type fragment ends a cast before `<`.

use coro_probe::*;

macro_rules! define { ($t:ty) => { #[coro] async fn subject(x: u8) -> bool { pause().await; x as $t < 5 } }; }
define!(u32);
pub fn run() { drive(|| subject(1)); }
