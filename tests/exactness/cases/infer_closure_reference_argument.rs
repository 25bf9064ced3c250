//! A borrowed closure with untyped parameters is the argument of an awaited call.

use coro_probe::*;

async fn visit_lines(visit: &mut dyn FnMut(&str)) {
    pause().await;
    visit("a");
}
#[coro]
async fn count_bytes() -> usize {
    let mut total = 0;
    visit_lines(&mut |line| total += line.len()).await;
    total
}
pub fn run() {
    drive(count_bytes);
}
