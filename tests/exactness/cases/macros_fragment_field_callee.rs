//! A field fragment is called.

use coro_probe::*;

struct Holder { get: fn() -> &'static str }
impl Holder { fn get(&self) -> &'static str { "method" } }
macro_rules! define { ($name:ident, $callee:expr) => { #[coro] async fn subject($name: Holder) -> &'static str { pause().await; $callee() } }; }
define!(holder, holder.get);
pub fn run() { drive(|| subject(Holder { get: || "field" })); }
