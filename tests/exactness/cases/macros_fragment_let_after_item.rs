//! A `let` fragment follows an item fragment or an attribute.

use coro_probe::*;

macro_rules! define { ($item:item $statement:stmt) => { #[coro] async fn subject() { $item $statement; pause().await; } }; }
define!(fn helper() {} let _a = helper());
pub fn run() { drive(subject); }
