//! Annotated locals and branches coerce to trait objects, slices and function pointers.

use coro_probe::*;
use std::fmt::Display;

#[coro]
async fn coerce(flag: bool) -> Box<dyn std::fmt::Debug> {
    let array = [3, 1, 2];
    let owned = String::from("owned");
    let slice: &[i32] = &array;
    let text: &str = &owned;
    let shown: Box<dyn Display> = if later(flag).await {
        Box::new(DropTracer::new("boxed"))
    } else {
        Box::new(later(2.5).await)
    };
    let step: fn(i32) -> i32 = |n| n + 1;
    pause().await;
    if flag {
        return Box::new(shown.to_string() + text);
    }
    Box::new(step(slice[later(0).await]))
}

pub fn run() {
    drive(|| coerce(true));
    drive(|| coerce(false));
}
