//! A negative literal fragment is a const argument.

use coro_probe::*;

fn get_value<const N: i32>() -> i32 { N }
macro_rules! define { ($number:literal) => { #[coro] async fn subject() -> i32 { pause().await; get_value::<$number>() } }; }
define!(-5);
pub fn run() { drive(subject); }
