//! A fragment that starts with a block is a statement.

use coro_probe::*;

fn first(_: i32) { note("called") }
macro_rules! define { ($e:expr) => { #[coro] async fn subject() { pause().await; $e; } }; }
struct Unit; impl std::ops::Neg for Unit { type Output = (); fn neg(self) { note("neg") } } impl std::ops::Sub<Unit> for () { type Output = (); fn sub(self, _: Unit) { note("sub") } }
define!({ note("left") } - Unit);
pub fn run() { drive(subject); }
