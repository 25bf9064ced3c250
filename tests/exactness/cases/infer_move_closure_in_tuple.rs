//! A function pointer is the expected type of closures in branches, and a closure is called in place.

use coro_probe::*;

#[coro]
async fn run_closures(offset: usize, name: DropTracer) -> usize {
    pause().await;
    let boxed: Box<dyn Fn(&str) -> &str> = Box::new(move |text| &text[offset..]);
    let borrowed: &dyn Fn(&str) -> &str = &|text| &text[offset..];
    let first = (|| offset + 1)();
    boxed("abc").len() + borrowed("abc").len() + first
}

pub fn run() {
    drive(|| run_closures(1, DropTracer::new("a")));
}
