//! In every edition, a condition's temporaries end before a suspension that follows its `if`.

use coro_probe::*;

#[coro]
async fn choose() -> usize {
    later(if DropTracer::new("guard").get_name_length() > 1 { 1 } else { 2 }).await
}

pub fn run() {
    drive(choose);
}
